// Advice from one hand, or a hint from all of them.
/** @import { Inquiry } from "./inquiry.js" */
/** @import { Session } from "./session.js" */
/** @import { Chart, Crew, Headline, Help } from "../../web/records.js" */
import { make, prose } from "../../web/pieces.js";
import { say } from "../../web/words.js";
import { crewOf } from "./catalogue.js";
import { inquiryInto } from "./inquiry.js";
import { button, progressOf } from "./widgets.js";

/**
 * @param {Session} session
 * @returns {Inquiry<Help> | null}
 */
export function adviceFor(session) {
  if (session.game.aim !== "advise") return null;
  return inquiryInto({ ask: "advice", game: session.stated }, say("app.doing.advice"));
}

/**
 * @param {Session} session
 * @returns {Inquiry<Help>}
 */
export function hintFor(session) {
  return inquiryInto({ ask: "hint", game: session.game, trial: session.trial }, say("app.doing.hint"));
}

/**
 * @param {Crew} crew
 * @param {Headline} headline
 */
export const verdict = (crew, headline) => make("span", ["verdict", headline.tone], prose(crew, headline.said));

/**
 * What to do, in a line, with the taps that do it.
 * @param {Session} session
 * @param {Inquiry<Help>} inquiry
 */
export function helpLine(session, inquiry) {
  const help = inquiry.answer;
  if (!help) return progressOf(session, inquiry);
  const crew = crewOf(session.game);
  const taps = help.follow.map(({ label, act }) =>
    button(
      JSON.stringify(act),
      "lined",
      () => session.act(act),
      make("span", "", typeof label === "string" ? label : prose(crew, label)),
    ),
  );
  return make("div", "help", make("p", "", verdict(crew, help.headline)), taps);
}

/**
 * @param {Crew} crew
 * @param {Chart} chart
 */
function bars(crew, { title, columns, bars: rows, why }) {
  const head = make(
    "tr",
    "",
    make("td", ""),
    make("td", ""),
    columns.map((name) => make("th", "", prose(crew, name))),
  );
  const body = rows.map(({ label, length, figures }) => {
    const bar = make("span", "bar");
    bar.style.setProperty("--length", String(length));
    return make(
      "tr",
      "",
      Object.assign(make("th", "", prose(crew, label)), { scope: "row" }),
      make("td", "track", bar),
      figures.map((figure) => make("td", "", prose(crew, figure))),
    );
  });
  return make(
    "section",
    "chart",
    make("h2", "", prose(crew, title)),
    make("p", "", prose(crew, why)),
    make("table", "", make("thead", "", head), make("tbody", "", body)),
  );
}

/**
 * @param {Session} session
 * @param {Inquiry<Help>} inquiry
 */
export function reasons(session, { answer: help }) {
  const crew = crewOf(session.game);
  const notes = [...(help?.remarks ?? []), help?.charts?.note].flatMap((text) =>
    text ? make("p", "note", prose(crew, text)) : [],
  );
  return [...(help?.charts?.charts.map((chart) => bars(crew, chart)) ?? []), ...notes];
}

/** @type {(session: Session, inquiry: Inquiry<Help>) => HTMLElement} */
export const helpPanel = (session, inquiry) =>
  make("div", "advice", helpLine(session, inquiry), reasons(session, inquiry));
