// Advice from one hand, or a hint from all of them.
/** @import { Chart, Crew, Headline } from "../report.js" */
/** @import { Inquiry } from "./inquiry.js" */
/** @import { Session } from "./session.js" */
/** @import { Help } from "./types.js" */
import { make, prose } from "../pieces.js";
import { crewOf } from "./catalogue.js";
import { inquiryInto } from "./inquiry.js";
import { button, progressOf } from "./widgets.js";

/**
 * @param {Session} session
 * @returns {Inquiry<Help> | null}
 */
export function adviceFor(session) {
  if (session.game.aim !== "advise") return null;
  return inquiryInto({ ask: "advice", game: session.stated }, "Weighing your choices");
}

/**
 * @param {Session} session
 * @returns {Inquiry<Help>}
 */
export function hintFor(session) {
  return inquiryInto({ ask: "hint", game: session.game, trial: session.trial }, "Trying each card");
}

/**
 * @param {Crew} crew
 * @param {Headline} headline
 */
export const verdict = (crew, headline) => [make("strong", headline.tone, prose(crew, headline.verdict)), ...prose(crew, headline.detail)];

/**
 * What to do, in a line, with the taps that do it.
 * @param {Session} session
 * @param {Inquiry<Help>} inquiry
 */
export function helpLine(session, inquiry) {
  const help = inquiry.answer;
  if (!help) return progressOf(inquiry);
  const crew = crewOf(session.game);
  const taps = help.follow.map(({ label, act }) => button(JSON.stringify(act), "lined", () => session.act(act), make("span", "", prose(crew, label))));
  return make("div", "help", make("p", "", verdict(crew, help.headline)), taps);
}

/**
 * @param {Crew} crew
 * @param {Chart} chart
 */
function bars(crew, { title, columns, bars: rows, why }) {
  const head = make("tr", "", make("td", ""), make("td", ""), columns.map((name) => make("th", "", name)));
  const body = rows.map(({ label, length, figures }) => {
    const bar = make("span", "bar");
    bar.style.setProperty("--length", String(length));
    return make("tr", "", Object.assign(make("th", "", prose(crew, label)), { scope: "row" }), make("td", "track", bar), figures.map((figure) => make("td", "", figure)));
  });
  return make("section", "chart", make("h2", "", title), make("p", "", prose(crew, why)), make("table", "", make("thead", "", head), make("tbody", "", body)));
}

/**
 * @param {Session} session
 * @param {Inquiry<Help>} inquiry
 */
export function reasons(session, { answer: help }) {
  const crew = crewOf(session.game);
  const notes = [...(help?.remarks ?? []), help?.charts?.note].flatMap((text) => (text ? make("p", "note", prose(crew, text)) : []));
  return [...(help?.charts?.charts.map((chart) => bars(crew, chart)) ?? []), ...notes];
}

/** @type {(session: Session, inquiry: Inquiry<Help>) => HTMLElement} */
export const helpPanel = (session, inquiry) => make("div", "advice", helpLine(session, inquiry), reasons(session, inquiry));
