// `node bundle.mjs FOLDER` writes the page's scripts and styles, and the licences of what they hold.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const outdir = process.argv[2];
const here = import.meta.dirname;
const { metafile } = await build({
  absWorkingDir: here,
  entryPoints: [
    { in: "js/main.js", out: "live" },
    { in: "js/editor.js", out: "editor" },
    { in: "css/live.css", out: "live" },
  ],
  outdir,
  bundle: true,
  minify: true,
  charset: "utf8",
  metafile: true,
  format: "iife", // a page opened from a folder may not load modules
  target: ["chrome100", "firefox114", "safari16"],
});

const packages = Object.keys(metafile.inputs).map(
  (file) => file.match(/^.*node_modules\/((?:@[^/]+\/)?[^/]+)/) ?? [],
);
const licences = new Map(packages.filter(([folder]) => folder).map(([dir, name]) => [name, dir]));
writeFileSync(
  join(outdir, "LICENSES.txt"),
  [
    "python/ holds Pyodide (MPL-2.0, https://github.com/pyodide/pyodide), unchanged, with CPython " +
      "(PSF licence). Each wheel there carries its own licence. The scripts here bundle:\n",
    ...[...licences].map(([name, dir]) => `${name}\n\n${readFileSync(join(here, dir, "LICENSE"))}`),
  ].join("\n-----\n\n"),
);
