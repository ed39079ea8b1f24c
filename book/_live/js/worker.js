// Python, on a thread of its own so that the page stays alive and can end it.

let pyodide, inpage, cells;
let queue = Promise.resolve();
const fromNetwork = self.fetch.bind(self);

async function download(url, onBytes = () => {}) {
  const response = await fromNetwork(url);
  if (!response.ok) throw new TypeError(`${response.status} for ${url}`);
  const chunks = [];
  const reader = response.body.getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    chunks.push(part.value);
    onBytes(part.value.length);
  }
  return new Blob(chunks);
}

async function start({ files }) {
  const names = Object.keys(files);
  let loaded = 0;
  const count = (bytes) => postMessage({ loaded: (loaded += bytes) });
  const blobs = await Promise.all(names.map((name) => download(files[name], count)));
  const blob = (name) => blobs[names.indexOf(name)];

  // Pyodide reports neither progress nor a failed download, so it gets what is already here. A
  // plain file server may also give the wrong media types, which browsers refuse for code.
  const typed = (name, type) => new Blob([blob(name)], { type });
  const load = (name) => import(URL.createObjectURL(typed(name, "text/javascript")));
  self.fetch = async (url) => new Response(typed(`${url}`.split("/").pop(), "application/wasm"));
  const { loadPyodide } = await load("pyodide.mjs");
  pyodide = await loadPyodide({
    indexURL: new URL(".", files["pyodide.mjs"]).href,
    createPyodideModule: (await load("pyodide.asm.mjs")).default,
    env: { TQDM_DISABLE: "1" },
  });
  self.fetch = fromNetwork;
  pyodide.setStdin({ error: true });

  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const name of names.filter((name) => name.endsWith(".whl") || name === "inpage.zip")) {
    pyodide.unpackArchive(await blob(name).arrayBuffer(), "zip", { extractDir });
  }
  inpage = pyodide.pyimport("inpage");
  cells = pyodide.pyimport("inpage.cells");
  cells.warm_up();
}

const answer = (name, options) => JSON.parse(inpage.answer(name, JSON.stringify(options)));

function cell({ id, source, exercise, earlier, printed }) {
  // An edit above may break what this cell needs. The book's own cells are the way out.
  const broken = answer("cells.prepare", { earlier });
  const failed = broken && answer("cells.prepare", { earlier: printed });
  if (failed) return { error: failed };
  postMessage({ id, began: true });
  cells.show = (text) => postMessage({ id, text });
  return { ...answer("cells.run", { source, exercise }), broken };
}

async function lab({ name, options, files }) {
  for (const [path, url] of Object.entries(files)) {
    if (pyodide.FS.analyzePath(path).exists) continue;
    pyodide.FS.writeFile(path, new Uint8Array(await (await download(url)).arrayBuffer()));
  }
  return answer(name, options);
}

self.onmessage = ({ data }) => {
  queue = queue.then(async () => {
    try {
      postMessage({ id: data.id, done: true, result: await { start, cell, lab }[data.job](data) });
    } catch (error) {
      postMessage({ id: data.id, failure: `${error}`, network: error instanceof TypeError });
    }
  });
};
