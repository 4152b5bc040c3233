// The lines of a report that can be stepped through, in the order of their tabs.
import { say } from "./words.js";
/** @import { Argument, Play, Report } from "./records.js" */
/** @import { LitFrame } from "./table.js" */
/** @typedef {Omit<Play, "frames"> & {name: import("./replay.js").LineName, frames: LitFrame[]}} Line */

/**
 * An argument is stepped through like a line, but its table stands still.
 * @type {(argument: Argument, setup: Play["setup"]) => Line}
 */
function argued({ title, steps, table, tasks, tricks }, setup) {
  /** @type {LitFrame[]} */
  const frames = steps.map(({ text, cards }, n) => {
    const label = say("page.step-of", { number: n + 1, count: steps.length });
    return { ...table, label, text, tone: "plain", seat: null, moved: [], changed: [], lit: cards };
  });
  const unsaid = { past: [], marks: { cards: [], legend: null }, preface: null, ending: null };
  return { ...unsaid, name: "why", title, setup, tasks, tricks, frames: [table, ...frames], start: 1 };
}

/**
 * A review opens at its blunder, and any other loss at its reason.
 * @param {Report} report
 */
export function linesOf(report) {
  const [played, miss, win] = /** @type {const} */ (["played", "miss", "win"]).map((name) => {
    const play = report[name];
    return play && /** @type {Line} */ ({ ...play, name });
  });
  const why = report.argument && argued(report.argument, report.passes);
  const begun = played?.frames.some((frame) => frame.fallen || frame.moved.length || frame.shown.length);
  const lines = played?.frames.at(-1)?.blunder
    ? [played, why, win]
    : [why, miss, begun || !(why || miss) ? played : null, win];
  return lines.filter((line) => line !== null);
}
