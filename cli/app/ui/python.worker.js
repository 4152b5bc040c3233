// Runs Python in the browser, and answers the questions of host.js one at a time.
import { loadKernel } from "./kernel.worker.js";

/**
 * Where the site keeps each part, from its root.
 * @typedef {Record<"pyodide" | "stdlib" | "kernel" | "crew" | "sat", string>} Parts
 */

class DownloadFailed extends Error {}

/** @param {string} path */
const located = (path) => new URL(`../../${path}`, import.meta.url).href;

/** @returns {never} */
function lost() {
  throw new DownloadFailed();
}

/** @param {string} path */
async function download(path) {
  const response = await fetch(located(path), { priority: "low" }).catch(lost);
  return response.ok ? response.arrayBuffer().catch(lost) : lost();
}

/**
 * For the middle of an import, where Python cannot wait for a promise.
 * @param {string} path
 * @returns {ArrayBuffer | undefined}
 */
function downloadNow(path) {
  const request = new XMLHttpRequest();
  request.open("GET", located(path), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.response : undefined;
}

/**
 * When a download or its WebAssembly fails, Pyodide only logs that and may wait for ever. So it
 * gets its files from here, and its compilation is watched.
 * @param {Parts} parts
 */
async function loadPython(parts) {
  /** @type {(path: string, type: string) => Promise<Blob>} */
  const blob = async (path, type) => new Blob([await download(path)], { type });
  const [{ loadPyodide }, { default: createPyodideModule }, wasm, stdlib] = await Promise.all([
    import(located(`${parts.pyodide}pyodide.js`)).catch(lost),
    import(located(`${parts.pyodide}pyodide.asm.js`)).catch(lost),
    blob(`${parts.pyodide}pyodide.asm.wasm`, "application/wasm"),
    blob(parts.stdlib, "application/zip"),
  ]);
  const files = new Map([
    [located(`${parts.pyodide}pyodide.asm.wasm`), wasm],
    [located(parts.stdlib), stdlib],
  ]);
  const usual = self.fetch;
  self.fetch = async (url, options) =>
    files.has(String(url)) ? new Response(files.get(String(url))) : usual(url, options);
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (source, imports) => {
    const result = instantiate(source, imports);
    result.catch(report);
    return result;
  };
  try {
    return await loadPyodide({
      indexURL: located(parts.pyodide),
      stdLibURL: located(parts.stdlib),
      lockFileURL: located(`${parts.pyodide}pyodide-lock.json`),
      createPyodideModule,
    });
  } finally {
    self.fetch = usual;
    files.clear();
  }
}

/**
 * The module through which Python calls C hangs or crashes the tab on iOS 18 (WebKit bug 293113).
 * If it does not compile, Pyodide makes those calls in JavaScript.
 */
function refuseTrampoline() {
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      const module = new Module(bytes);
      if (Module.exports(module).some(({ name }) => name === "trampoline_call")) throw new Error("refused on iOS");
      return module;
    },
  });
}

/**
 * @param {Parts} parts
 * @returns {Promise<(text: string) => string>}
 */
async function start(parts) {
  const [python, kernel, crew] = await Promise.all([
    loadPython(parts),
    download(parts.kernel).then(loadKernel),
    download(parts.crew),
  ]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  /** @param {ArrayBuffer} zip */
  const unpack = (zip) => python.unpackArchive(zip, "zip", { extractDir });
  python.registerJsModule("crew_host", {
    kernel,
    unpack_sat() {
      const zip = downloadNow(parts.sat);
      if (zip) unpack(zip);
      return Boolean(zip);
    },
  });
  unpack(crew);
  python.pyimport("crew.cli.app.site.glue.second_opinion").install();
  const { answer } = python.pyimport("crew.cli.app.api.door");
  return (text) => {
    const reply = answer(text);
    // Whatever Python made of the kernel's failure, it is no answer.
    if (kernel.broken) throw new RangeError("the kernel is out of memory");
    return reply;
  };
}

/** @param {unknown} error */
function report(error) {
  console.error(error);
  const memory = /MemoryError|out of memory|alloc/i.test(String(error)) ? "memory" : "fault";
  const trouble = error instanceof WebAssembly.CompileError ? "browser" : memory;
  postMessage({ trouble: error instanceof DownloadFailed ? "download" : trouble });
}

/** @type {ReturnType<typeof start> | undefined} */
let started;

addEventListener("unhandledrejection", (event) => report(event.reason));
addEventListener("message", ({ data }) => {
  if (!started && data.onIos) refuseTrampoline();
  started ??= start(data.parts);
  started.then((answer) => postMessage({ text: answer(data.text) })).catch(report);
});
