// Asks Python, and follows an answer that comes in parts.
/** @import { Question } from "./types.js" */
/** @import { Next, Words } from "../../web/records.js" */
import { ask } from "./host.js";
import { redraw } from "./redraw.js";
import { reasonOf, Refusal } from "./refusal.js";

const KEPT = 40;

/** Help is worked out while the player goes on tapping, so it has a Python of its own. @param {Question} question */
export const laneOf = (question) => (question.aside ? "advice" : "main");

/**
 * Rejects with a Refusal.
 * @param {Question} question
 * @param {AbortSignal} [signal]
 */
export async function answerTo(question, signal) {
  const { aside: _, ...asked } = question;
  const reply = await ask(asked, signal, laneOf(question));
  if ("error" in reply) throw new Refusal(reply.error);
  return reply.answer;
}

/** @template T */
export class Inquiry {
  /** @type {T | null} The best answer so far. */
  answer = null;
  /** @type {Next | null} */
  next;
  /** @type {Words | null} */
  error = null;
  /** @type {AbortController | null} */
  #running = null;
  cancelled = false;

  /**
   * @param {Question} question
   * @param {Words} doing
   */
  constructor(question, doing) {
    this.next = { question, doing, done: null };
  }

  /** Goes on, unless the player has stopped it or it has failed. */
  want() {
    if (!this.cancelled && !this.error) void this.#run();
  }

  resume() {
    this.cancelled = false;
    this.error = null;
    redraw();
  }

  pause() {
    this.#running?.abort();
    this.#running = null;
  }

  cancel() {
    this.cancelled = true;
    this.pause();
    redraw();
  }

  async #run() {
    if (this.#running || !this.next) return;
    const { signal } = (this.#running = new AbortController());
    try {
      while (this.next) {
        const part = await answerTo(this.next.question, signal);
        this.next = part?.next ?? null;
        if (part?.report !== null) this.answer = part;
        redraw();
      }
    } catch (error) {
      if (signal.aborted) return;
      this.error = reasonOf(error);
    }
    this.#running = null;
    redraw();
  }
}

/** @type {Map<string, Inquiry<any>>} The most recently wanted is last. */
const inquiries = new Map();

/** @type {Inquiry<any> | null} */
let wanted = null;

/**
 * The same one each time, so a screen can ask whenever it is drawn.
 * @param {Question} question
 * @param {Words} doing
 * @returns {Inquiry<any>}
 */
export function inquiryInto(question, doing) {
  const key = JSON.stringify(question);
  const inquiry = inquiries.get(key) ?? new Inquiry(question, doing);
  inquiries.delete(key);
  inquiries.set(key, inquiry);
  for (const old of [...inquiries.keys()].slice(0, -KEPT)) inquiries.delete(old);
  return (wanted = inquiry);
}

/**
 * Python has one thread, so it works only on the last inquiry that a screen makes as it is drawn.
 * @template T
 * @param {() => T} draw
 */
export function pursue(draw) {
  wanted = null;
  const drawn = draw();
  for (const inquiry of inquiries.values()) {
    if (Object.is(inquiry, wanted)) inquiry.want();
    else inquiry.pause();
  }
  return drawn;
}
