// Takes questions to Python, which runs in `crew app` or in workers of this page.
import { language, say } from "../../web/words.js";
import { Refusal } from "./refusal.js";

/** @typedef {"main" | "advice"} LaneName */
/** @typedef {"idle" | "starting" | "ready" | "failed"} Status The main lane is never idle. */
/**
 * One life of Python. It is asked one question at a time, and is not used again after a failure.
 * @typedef {{ answer: (text: string) => Promise<string>, end: () => void }} Line
 */
/** @typedef {{ text: string, resolve: (answer: any) => void, reject: (why: any) => void }} Job */

const PING = JSON.stringify({ ask: "ping", lang: language });
// An iPad claims to be a Mac, but no Mac has a touch screen. A worker cannot tell.
const ON_IOS =
  /iPhone|iPad|iPod/.test(navigator.userAgent) ||
  (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0);

/** @param {"server" | "size" | "download" | "browser" | "memory" | "fault"} kind */
const trouble = (kind) => new Refusal(say(`app.host.${kind}`));

/** @param {string} name */
const meta = (name) => document.querySelector(`meta[name="${name}"]`)?.getAttribute("content");
export const inBrowser = meta("crew-host") === "browser";

/**
 * @param {string} path
 * @returns {Line}
 */
function serverLine(path) {
  const ending = new AbortController();
  /** @returns {never} */
  const unreachable = () => {
    throw trouble("server");
  };
  return {
    async answer(body) {
      const response = await fetch(new URL(`../../${path}`, import.meta.url), {
        method: "POST",
        headers: { "Content-Type": "application/json", "Accept-Language": language },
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
        worker.postMessage({ text, parts, onIos: ON_IOS });
      }),
    end: () => worker.terminate(),
  };
}

/** @type {Set<(status: Status) => void>} */
const listeners = new Set();

/** Questions that are answered in order, by a Python of their own. */
class Lane {
  /** @type {Job[]} */
  #waiting = [];
  /** @type {Job | undefined} */
  #running;
  /** @type {Line | undefined} */
  #line;

  /**
   * @param {Status} status
   * @param {string} path where `crew app` takes its questions
   * @param {number} grace milliseconds for a cancelled question to finish, before Python is ended
   */
  constructor(status, path, grace) {
    this.status = status;
    this.path = path;
    this.grace = grace;
  }

  /** @param {Status} next */
  #tell(next) {
    if (next === this.status) return;
    this.status = next;
    const { status } = lanes.main;
    // Later, so that a listener which throws or asks cannot upset the queue.
    for (const listener of listeners) queueMicrotask(() => listeners.has(listener) && listener(status));
    if (this === lanes.main && starting("advice")) void lanes.advice.start();
  }

  #hangUp() {
    this.#line?.end();
    this.#line = this.#running = undefined;
  }

  async start() {
    if (this.#line) return;
    this.#tell("starting");
    // The second Python waits, and finds the files that the first has fetched.
    if (inBrowser && this !== lanes.main && starting("main")) return;
    try {
      this.#line = inBrowser ? workerLine() : serverLine(this.path);
      await this.#line.answer(PING);
    } catch (error) {
      const why = this.#line ? error : trouble("download");
      this.#hangUp();
      this.#tell("failed");
      for (const job of this.#waiting.splice(0)) job.reject(why);
      return;
    }
    this.#tell("ready");
    void this.#advance();
  }

  async #advance() {
    if (this.#running || !this.#waiting.length) return;
    if (!this.#line) return this.start();
    if (this.status !== "ready") return;
    const job = (this.#running = /** @type {Job} */ (this.#waiting.shift()));
    try {
      job.resolve(JSON.parse(await this.#line.answer(job.text)));
    } catch (error) {
      job.reject(error);
      if (this.#running === job) {
        this.#hangUp();
        this.#tell("failed");
      }
    }
    if (this.#running === job) this.#running = undefined;
    void this.#advance();
  }

  /** @param {Job} job */
  add(job) {
    this.#waiting.push(job);
    void this.#advance();
  }

  /** @param {Job} job */
  abandon(job) {
    job.reject(new DOMException("The question was cancelled.", "AbortError"));
    this.#waiting = this.#waiting.filter((other) => other !== job);
    if (this.#running !== job) return;
    setTimeout(() => {
      if (this.#running !== job) return;
      this.#hangUp();
      void this.start();
    }, this.grace);
  }
}

const lanes = {
  // Starting Python again takes longer than most questions need to finish.
  main: new Lane("starting", "ask", 1000),
  // Advice ends by itself after 4 s, which is sooner than a phone starts Python.
  advice: new Lane("idle", "advise", inBrowser ? 8000 : 1000),
};

/**
 * The parsed answer. Each lane answers in order, and never waits for the other's questions. Rejects
 * with an AbortError once `signal` aborts, and otherwise with a Refusal.
 * @param {object} question
 * @param {AbortSignal} [signal]
 * @param {LaneName} [lane]
 * @returns {Promise<any>}
 */
export function ask(question, signal, lane = "main") {
  const abort = new AbortController();
  return new Promise((resolve, reject) => {
    const job = { text: JSON.stringify({ ...question, lang: language }), resolve, reject };
    if (signal?.aborted) return lanes[lane].abandon(job);
    signal?.addEventListener("abort", () => lanes[lane].abandon(job), { signal: abort.signal });
    lanes[lane].add(job);
  }).finally(() => abort.abort());
}

/**
 * Starts a lane before its first question. One that has failed starts again only for a question.
 * @param {LaneName} lane
 */
export function warm(lane) {
  if (lanes[lane].status === "idle") void lanes[lane].start();
}

/** @param {LaneName} lane */
export const starting = (lane) => lanes[lane].status === "starting";

/**
 * Tells `listener` the main lane's status, now and when either lane's changes, until the function
 * returned is called.
 * @param {(status: Status) => void} listener
 */
export function watchHost(listener) {
  listeners.add(listener);
  listener(lanes.main.status);
  return () => void listeners.delete(listener);
}

// After the page's own files, so that Python's megabytes do not compete with them.
const begin = () => void lanes.main.start();
if (document.readyState === "complete") begin();
else addEventListener("load", begin);
