// The page's side of the worker. Nothing is fetched until the first job.
import { el, fa, listing, sentence } from "./dom.js";
import { address, FILES, ROOT } from "./site.js";
import WORKER from "./worker.js" with { type: "text" };

const RUNTIME = Object.keys(FILES).filter((file) => file.startsWith("python/"));
const BYTES = RUNTIME.reduce((sum, file) => sum + FILES[file].size, 0);
const megabytes = (bytes) => fa(bytes / 1e6);
export const SIZE = `${megabytes(BYTES)} مگابایت`;

const jobs = new Map();
const meters = new Set();
let worker, started, ready;
let lastId = 0;

/** Why a job has no result: one of the keys of REASONS. */
export class Halt extends Error {
  constructor(reason, detail = "") {
    super(detail);
    this.reason = reason;
  }
}

function post(message, listener = {}) {
  const id = ++lastId;
  worker.postMessage({ id, ...message });
  return new Promise((resolve, reject) => jobs.set(id, { resolve, reject, ...listener }));
}

function receive({ data }) {
  const job = jobs.get(data.id);
  if (data.loaded) for (const meter of meters) meter(data.loaded);
  else if (data.failure) end(new Halt(data.network ? "network" : "crash", data.failure));
  else if (data.began) job?.onBegin();
  else if (!data.done) job?.onText(data.text);
  else {
    jobs.delete(data.id);
    job?.resolve(data.result);
  }
}

function end(halt) {
  worker?.terminate();
  worker = started = ready = undefined;
  for (const job of jobs.values()) job.reject(halt);
  jobs.clear();
}

function start() {
  // From text, since browsers refuse a worker that a plain file server gives the wrong media type.
  const script = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
  worker = new Worker(script, { type: "module" });
  worker.onmessage = receive;
  worker.onerror = (event) => end(new Halt("crash", event.message));
  const files = Object.fromEntries(RUNTIME.map((file) => [file.split("/")[1], address(file)]));
  started = post({ job: "start", files }).then(() => (ready = true));
  started.catch(() => {}); // whoever waits for it reports the failure
}

/** Resolve once Python can take a job. Until then, `status` shows the download. */
export async function load(status) {
  if (location.protocol === "file:") throw new Halt("folder");
  if (!RUNTIME.some((file) => file.includes("numpy"))) throw new Halt("unbuilt");
  if (ready) return;
  if (!started) start();
  const label = el("span", {}, `در حال آماده کردن پایتون (${SIZE})…`);
  const bar = el("progress", { max: BYTES, "aria-label": "دریافت پایتون" });
  const meter = (loaded) => {
    const text =
      loaded < BYTES
        ? `دریافت پایتون: ${megabytes(loaded)} از ${SIZE}`
        : `پایتون دریافت شد (${SIZE}). چند ثانیه تا راه افتادنش صبر کنید…`;
    if (label.textContent !== text) label.textContent = text;
    if (loaded < BYTES) bar.value = loaded;
    else bar.removeAttribute("value");
  };
  meters.add(meter);
  status.replaceChildren(el("p", { class: "loading" }, label, bar));
  try {
    await started;
  } finally {
    meters.delete(meter);
    status.replaceChildren();
  }
}

export const isBusy = () => jobs.size > 0;

export const runCell = (cell, listener) => post({ job: "cell", ...cell }, listener);

/** Call a function of book/_live/inpage, such as "chain.train". It may open `files` by name. */
export async function call(status, name, options, files = []) {
  await load(status);
  if ([...jobs.values()].some((job) => job.onText)) {
    status.replaceChildren(
      el("p", {}, "پایتون مشغول اجرای یک سلول است. صبر کنید یا آن را متوقف کنید."),
    );
  }
  const urls = Object.fromEntries(files.map((file) => [file.split("/").pop(), address(file)]));
  return post({ job: "lab", name, options, files: urls });
}

/** End whatever runs. A Python that was ready starts afresh while the reader mends the code. */
export function stop() {
  const again = ready;
  end(new Halt("stopped"));
  if (again) start();
}

const REASONS = {
  stopped: "اجرا متوقف شد.",
  network: "پایتون یا یکی از فایل‌هایش دریافت نشد. اتصال را بررسی کنید و دوباره امتحان کنید.",
  unbuilt:
    "هنگام ساختن کتاب، NumPy ویژهٔ مرورگر دریافت نشده است. به اینترنت وصل شوید و کتاب را دوباره بسازید.",
  crash:
    "پایتون از کار افتاد؛ شاید حافظه کم آمده یا مرورگر قدیمی است. " +
    "دوباره امتحان کنید تا از نو راه بیفتد.",
  folder:
    "مرورگر در صفحه‌ای که مستقیم از پوشه باز شده است پایتون را اجرا نمی‌کند. " +
    "یک سرور محلی کافی است و به اینترنت هم نیازی ندارد.",
};

/** Tell the reader what went wrong and what to do about it. */
export function explain(halt) {
  if (!(halt instanceof Halt)) throw halt;
  const notice = el("div", { class: "notice" }, el("p", {}, sentence(REASONS[halt.reason])));
  if (halt.reason === "folder") {
    const path = decodeURIComponent(ROOT.pathname).replace(/^\/(?=\w:)|\/$/g, "");
    const page = `http://127.0.0.1:8000/${location.pathname.slice(ROOT.pathname.length)}`;
    notice.append(
      el("p", {}, sentence("در ترمینال به پوشهٔ `" + path + "` بروید و این دستور را اجرا کنید:")),
      listing("python -m http.server 8000 --bind 127.0.0.1"),
      el("p", {}, "بعد ", el("a", { href: page }, "همین صفحه را از سرور محلی باز کنید"), "."),
    );
  } else if (halt.reason === "crash" && halt.message) notice.append(listing(halt.message));
  return notice;
}
