// Advice from one hand, or a hint from all of them.
/** @import { Inquiry } from "./inquiry.js" */
/** @import { Session } from "./session.js" */
/** @import { Button, Chart, Crew, Headline, Help } from "../../web/records.js" */
import { keyed } from "../../web/patch.js";
import { make, prose } from "../../web/pieces.js";
import { say, words } from "../../web/words.js";
import { crewOf, worded } from "./crew.js";
import { apply } from "./events.js";
import { inquiryInto } from "./inquiry.js";
import { openSheet } from "./notices.js";
import { progressOf } from "./waiting.js";
import { button } from "./widgets.js";

/** @type {(session: Session) => Inquiry<Help> | null} */
export const adviceFor = ({ game, stated }) =>
  game.aim === "advise" ? inquiryInto({ ask: "advice", game: stated, aside: true }, say("app.doing.advice")) : null;

/** One who tries a card waits for it anyway. @type {(session: Session) => Inquiry<Help>} */
export const hintFor = ({ stated, trial, hints }) =>
  inquiryInto({ ask: "hint", game: stated, ...(!trial && { step: hints, aside: true }) }, say("app.doing.hint"));

/** @type {(session: Session, act: Button["act"]) => void} */
export function follow(session, act) {
  if (act[0] === "add") session.attempt((game) => apply(game, act));
  else session.inTurn(() => session.edit((game) => apply(game, act)));
}

/** @type {(session: Session, offered: Button) => HTMLElement} */
export const actButton = (session, { label, act }) =>
  button(
    JSON.stringify(act),
    "lined",
    () => follow(session, act),
    make("span", "", typeof label === "string" ? label : worded(session.game, label)),
  );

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
  const taps = help.follow.map((each) => actButton(session, each));
  // On a small screen the reasons lie under the table, out of sight.
  const explain = () => openSheet(() => [words("app.play.why"), reasons(session, inquiry)]);
  const lost = help.headline.tone === "bad" && help.remarks.length > 0;
  const why = lost && button("why", "lined", explain, words("app.play.why"));
  return keyed("help", make("div", "help", make("p", "", verdict(crewOf(session.game), help.headline)), why, taps));
}

/**
 * @param {Crew} crew
 * @param {Chart} chart
 */
function bars(crew, { title, column, bars: rows, why }) {
  const head = make("tr", "", make("td", ""), make("td", ""), make("th", "", prose(crew, column)));
  const body = rows.map(({ label, length, figure }) => {
    const bar = make("span", "bar");
    bar.style.setProperty("--length", String(length));
    return make(
      "tr",
      "",
      Object.assign(make("th", "", prose(crew, label)), { scope: "row" }),
      make("td", "track", bar),
      make("td", "", prose(crew, figure)),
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
