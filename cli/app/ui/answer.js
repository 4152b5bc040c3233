// The screen with the answer: a report to step through, or the table of who can take which task.
/** @import { Place } from "../../web/replay.js" */
/** @import { Session } from "./session.js" */
/** @import { Frame, Part, Report, Words } from "../../web/records.js" */
import { labelled, make, prose, shape } from "../../web/pieces.js";
import { mountReplay } from "../../web/replay.js";
import { joined, say, textOf, words } from "../../web/words.js";
import { aloud } from "./catalogue.js";
import { verdict } from "./help.js";
import { inquiryInto } from "./inquiry.js";
import { announce } from "./notices.js";
import { redraw } from "./redraw.js";
import { button, obstacle, pills, progressOf, title } from "./widgets.js";

const CELLS = { winnable: "✓", unwinnable: "✕", unknown: "?" };

/** @type {{ part: Part, unmount: () => void } | null} */
let mounted = null;

const root = () => /** @type {HTMLElement} */ (document.getElementById("replay"));

export function closeReplay() {
  mounted?.unmount();
  mounted = null;
  root().replaceChildren();
}

/**
 * @param {Session} session
 * @param {number | null} rescue
 */
function showRescue(session, rescue) {
  session.store({ rescue, place: null });
  scrollTo(0, 0);
  redraw();
}

/**
 * @param {Session} session
 * @param {Part} part
 */
function rescues(session, part) {
  const { report } = part;
  if (!report || !part.rescues.length) return null;
  const rows = part.rescues.map(({ text }, n) =>
    make(
      "li",
      "",
      button(
        `rescue/${n}`,
        "",
        () => showRescue(session, n),
        make("span", "", prose(report.crew, text)),
        shape("onward"),
      ),
    ),
  );
  return make("section", "panel rescues", make("h2", "", words("title.rescues")), make("ul", "", rows));
}

/**
 * The replay keeps its own nodes, so it is built only when the answer changes.
 * @param {Session} session
 * @param {Part} part
 * @param {Report} report
 */
function openReplay(session, part, report) {
  if (mounted?.part === part) return;
  const hadFocus = root().contains(document.activeElement) || document.activeElement === document.body;
  closeReplay();
  /** @type {() => unknown} */
  let tryHere = () => null;
  const action = button("try", "lined", () => tryHere());
  let opened = false;
  const onPlace = (/** @type {Place} */ place, /** @type {Frame} */ frame) => {
    // Only a move counts, since an early part of the answer may lack the place that is kept.
    if (opened) session.store({ place });
    opened = true;
    const deal = part.deals?.[place.line];
    const played = frame.seat !== null || (place.line === "why" && Boolean(frame.blunder));
    action.hidden = !deal;
    action.textContent = played && frame.fallen ? words("app.answer.try") : words("app.answer.play-on");
    tryHere = () =>
      session.act(["try", deal, Math.max(0, frame.fallen - Number(played))], true, () => session.go("try"));
  };
  const { place } = session.saved;
  mounted = { part, unmount: mountReplay(root(), report, { place, onPlace, action, panel: rescues(session, part) }) };
  announce(aloud(session.game, report.headline.said));
  const heading = root().querySelector("h1");
  if (heading) heading.tabIndex = -1;
  if (hadFocus) heading?.focus({ preventScroll: true });
}

/** @param {Report} report */
function ownersTable({ crew, headline, remarks, owners }) {
  const cell = (/** @type {keyof typeof CELLS} */ word) =>
    make(
      "td",
      "",
      labelled(make("span", `cell ${word}`, CELLS[word]), "img", words("app.answer.can-take", { verdict: word })),
    );
  const head = make(
    "tr",
    "",
    make("th", "", words("app.answer.task")),
    crew.names.map((name) => make("th", "", make("bdi", "", name))),
  );
  const rows = owners?.tasks.map(({ task, verdicts }) =>
    make("tr", "", Object.assign(make("th", "", prose(crew, task)), { scope: "row" }), verdicts.map(cell)),
  );
  return [
    make("header", "", title(verdict(crew, headline)), make("p", "lead", prose(crew, joined("space", remarks)))),
    owners &&
      make(
        "section",
        "owners",
        make("h2", "", prose(crew, owners.title)),
        make("table", "", make("thead", "", head), make("tbody", "", rows)),
        make("p", "note", prose(crew, owners.note)),
      ),
  ];
}

/** @type {(report: Report, change: Words) => Report} */
const rescuedBy = (report, change) => ({
  ...report,
  headline: { ...report.headline, said: joined("space", [report.headline.said, change]) },
});

/** @param {Session} session */
export function answerScreen(session) {
  const views = session.state?.views ?? [];
  const view = views.find(({ ask }) => ask === session.saved.view) ?? views[0];
  if (!view) {
    closeReplay();
    return [make("div", "body", make("header", "", title(words("app.answer.title"))), obstacle(session))];
  }
  const main = inquiryInto({ ask: view.ask, game: session.stated }, say(`app.doing.${view.ask}`));
  const rescue = main.answer?.rescues[session.saved.rescue ?? -1];
  const inquiry = rescue ? inquiryInto(rescue.question, say("app.doing.rescue")) : main;
  /** @type {Part | null} */
  const part = inquiry.answer;
  const report = part?.report;
  const replayed = report && view.ask !== "owners";
  if (replayed) openReplay(session, part, rescue ? rescuedBy(report, rescue.text) : report);
  else closeReplay();
  const choose = (/** @type {string} */ ask) => (session.store({ view: ask, rescue: null }), redraw());
  const tabs = rescue
    ? button("back", "lined", () => showRescue(session, null), words("app.answer.back"))
    : views.length > 1 &&
      pills(
        words("app.answer.views"),
        views.map(({ ask, title: label }) => ({ label, chosen: ask === view.ask, run: () => choose(ask) })),
        "tabs",
      );
  const waiting = !report && make("header", "", title(textOf(view.title)));
  if (replayed) return [make("div", "above", tabs, progressOf(session, inquiry))];
  return [
    make("div", "above", tabs),
    make("div", "body", waiting, progressOf(session, inquiry), report && ownersTable(report)),
  ];
}
