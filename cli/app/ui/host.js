// Takes questions to Python, which runs in `crew app` or in a worker of this page.
import { say } from "../../web/words.js";
import { Refusal } from "./refusal.js";

/** @typedef {"starting" | "ready" | "failed"} Status */
/**
 * One life of Python. It is asked one question at a time, and is not used again after a failure.
 * @typedef {{ answer: (text: string) => Promise<string>, end: () => void }} Line
 */
/** @typedef {{ text: string, resolve: (answer: any) => void, reject: (why: any) => void }} Job */

const PING = JSON.stringify({ ask: "ping" });
// Starting Python again takes longer than most questions need to finish.
const GRACE_MS = 1000;

/** @param {"server" | "size" | "download" | "browser" | "memory" | "fault"} kind */
const trouble = (kind) => new Refusal(say(`app.host.${kind}`));

/** @param {string} name */
const meta = (name) => document.querySelector(`meta[name="${name}"]`)?.getAttribute("content");
export const inBrowser = meta("crew-host") === "browser";

/** @returns {Line} */
function serverLine() {
  const ending = new AbortController();
  /** @returns {never} */
  const unreachable = () => {
    throw trouble("server");
  };
  return {
    async answer(body) {
      const response = await fetch(new URL("../../ask", import.meta.url), {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body,
        signal: ending.signal,
      }).catch(unreachable);
      const text = await response.text().catch(unreachable);
      if (!response.ok) throw response.status === 413 ? trouble("size") : new Refusal([text]);
      return text;
    },
    end: () => ending.abort(),
  };
}

/** @returns {Line} */
function workerLine() {
  const worker = new Worker(new URL("python.worker.js", import.meta.url), { type: "module" });
  const parts = JSON.parse(meta("crew-parts") ?? "{}");
  return {
    answer: (text) =>
      new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => (data.trouble ? reject(trouble(data.trouble)) : resolve(data.text));
        // Only an error of a script that has loaded has a message.
        worker.onerror = (event) => reject(trouble(event.message ? "fault" : "download"));
        worker.postMessage({ text, parts, language: document.documentElement.lang });
      }),
    end: () => worker.terminate(),
  };
}

/** @type {Status} */
let status = "starting";
/** @type {Set<(status: Status) => void>} */
const listeners = new Set();
/** @type {Job[]} */
const waiting = [];
/** @type {Job | undefined} */
let running;
/** @type {Line | undefined} */
let line;

/** @param {Status} next */
function tell(next) {
  if (next === status) return;
  status = next;
  // Later, so that a listener which throws or asks cannot upset the queue.
  for (const listener of listeners) queueMicrotask(() => listeners.has(listener) && listener(next));
}

function hangUp() {
  line?.end();
  line = running = undefined;
}

async function start() {
  tell("starting");
  try {
    line = inBrowser ? workerLine() : serverLine();
    await line.answer(PING);
  } catch (error) {
    const why = line ? error : trouble("download");
    hangUp();
    tell("failed");
    for (const job of waiting.splice(0)) job.reject(why);
    return;
  }
  tell("ready");
  void advance();
}

async function advance() {
  if (running || !waiting.length) return;
  if (!line) return start();
  if (status !== "ready") return;
  const job = (running = /** @type {Job} */ (waiting.shift()));
  try {
    job.resolve(JSON.parse(await line.answer(job.text)));
  } catch (error) {
    job.reject(error);
    if (running === job) {
      hangUp();
      tell("failed");
    }
  }
  if (running === job) running = undefined;
  void advance();
}

/** @param {Job} job */
function abandon(job) {
  job.reject(new DOMException("The question was cancelled.", "AbortError"));
  if (waiting.includes(job)) waiting.splice(waiting.indexOf(job), 1);
  if (running !== job) return;
  setTimeout(() => {
    if (running !== job) return;
    hangUp();
    void start();
  }, GRACE_MS);
}

/**
 * The parsed answer. Questions are answered in order. Rejects with an AbortError once `signal`
 * aborts, and otherwise with a Refusal.
 * @param {object} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export function ask(question, signal) {
  const abort = new AbortController();
  return new Promise((resolve, reject) => {
    const job = { text: JSON.stringify(question), resolve, reject };
    if (signal?.aborted) return abandon(job);
    signal?.addEventListener("abort", () => abandon(job), { signal: abort.signal });
    waiting.push(job);
    void advance();
  }).finally(() => abort.abort());
}

/**
 * Tells `listener` the status now and on each change, until the function returned is called.
 * @param {(status: Status) => void} listener
 */
export function watchHost(listener) {
  listeners.add(listener);
  listener(status);
  return () => void listeners.delete(listener);
}

// After the page's own files, so that Python's megabytes do not compete with them.
const begin = () => void (line || start());
if (document.readyState === "complete") begin();
else addEventListener("load", begin);

// By then the browser has the large files, and the offline copy need not fetch them twice.
if (inBrowser && "serviceWorker" in navigator) {
  const stop = watchHost((now) => {
    if (now === "starting") return;
    const script = new URL("../../offline.worker.js", import.meta.url);
    navigator.serviceWorker.register(script).then(stop, () => {}); // online, it works without
  });
}
