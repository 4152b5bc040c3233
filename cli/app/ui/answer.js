// The screen with the answer: a report to step through, or the table of who can take which task.
/** @import { Place } from "../../web/replay.js" */
/** @import { Session } from "./session.js" */
/** @import { Frame, Part, Report, Words } from "../../web/records.js" */
import { patch } from "../../web/patch.js";
import { labelled, make, prose, shape } from "../../web/pieces.js";
import { mountReplay } from "../../web/replay.js";
import { joined, say, textOf, words } from "../../web/words.js";
import { aloud, worded } from "./crew.js";
import { evening } from "./evening.js";
import { rewind } from "./events.js";
import { verdict } from "./help.js";
import { inquiryInto } from "./inquiry.js";
import { announce, byId } from "./notices.js";
import { redraw } from "./redraw.js";
import { sitAgain } from "./seat.js";
import { openIn } from "./stated.js";
import { gameFrom } from "./versions.js";
import { obstacle, progressOf } from "./waiting.js";
import { body, button, link, note, pills, title } from "./widgets.js";

const CELLS = { winnable: "✓", unwinnable: "✕", barred: "–", unknown: "?" };

/** @type {{ part: Part, unmount: () => void } | null} */
let mounted = null;
// It lies among the replay's panels, but changes with the game.
const onwards = make("div", "owners");

export function closeReplay() {
  mounted?.unmount();
  mounted = null;
  byId("replay").replaceChildren();
}

/** A rescue has its own address, so that the browser's Back leads to the reason. @type {(session: Session, view: string, part: Part) => HTMLElement | null} */
function rescues(session, view, { report, rescues: all }) {
  if (!report || !all.length) return null;
  const rows = all.map(({ text }, n) => {
    const open = () => (session.store({ place: null }), session.go(`answer/${view}/${n}`));
    return make("li", "", button(`${n}`, "", open, make("span", "", prose(report.crew, text)), shape("onward")));
  });
  return make("section", "panel rescues", make("h2", "", words("title.rescues")), make("ul", "", rows));
}

/** @type {(session: Session, part: Part) => HTMLElement | null} */
function retries({ game }, { report, retries: all }) {
  if (!report || !all.length) return null;
  const rows = all.map((retry) =>
    make(
      "li",
      "",
      button(
        retry.card,
        "",
        () => sitAgain(game, retry),
        make("span", "", prose(report.crew, retry.text)),
        shape("onward"),
      ),
    ),
  );
  return make("section", "panel rescues", make("h2", "", words("app.play.retries")), make("ul", "", rows));
}

/**
 * The replay keeps its own nodes, so it is built only when the answer changes.
 * @type {(session: Session, view: string, part: Part, report: Report) => void}
 */
function openReplay(session, view, part, report) {
  if (mounted?.part === part) return;
  const root = byId("replay");
  const hadFocus = root.contains(document.activeElement) || document.activeElement === document.body;
  closeReplay();
  /** @type {() => unknown} */
  let tryHere = () => null;
  const action = button("try", "lined", () => tryHere());
  let opened = false;
  const onPlace = (/** @type {Place} */ place, /** @type {Frame} */ frame) => {
    // Only a move counts, since an early part of the answer may lack the place that is kept.
    if (opened) session.store({ place });
    opened = true;
    const game = part.games?.[place.line];
    const played = frame.seat !== null || (place.line === "why" && Boolean(frame.blunder));
    action.hidden = !game;
    action.textContent = played && frame.fallen ? words("app.answer.try") : words("app.answer.play-on");
    tryHere = () => {
      const trial = gameFrom(game);
      rewind(trial, Math.max(0, frame.fallen - Number(played)));
      session.store({ trial });
      session.go("try");
    };
  };
  const options = {
    place: session.saved.place,
    onPlace,
    action,
    panels: [retries(session, part), rescues(session, view, part), onwards],
  };
  mounted = { part, unmount: mountReplay(root, report, options) };
  announce(aloud(session.game, report.headline.said));
  const heading = root.querySelector("h1");
  if (heading) heading.tabIndex = -1;
  if (hadFocus) heading?.focus({ preventScroll: true });
}

/** @param {Report} report */
function ownersTable({ crew, headline, remarks, owners }) {
  const meaning = (/** @type {string} */ word) => words("app.answer.can-take", { verdict: word });
  const cell = (/** @type {keyof typeof CELLS} */ word) =>
    labelled(make("span", ["cell", word], CELLS[word]), "img", meaning(word));
  const found = (owners?.tasks ?? []).map(({ verdicts, barred }) =>
    verdicts.map((word, seat) => (barred[seat] ? "barred" : word)),
  );
  const head = crew.names.map((name) => make("th", "", make("bdi", "", name)));
  const rows = owners?.tasks.map(({ task }, n) =>
    make(
      "tr",
      "",
      Object.assign(make("th", "", prose(crew, task)), { scope: "row" }),
      found[n].map((word) => make("td", "", cell(word))),
    ),
  );
  const legend = [...new Set(found.flat())]
    .sort()
    .reverse()
    .map((word) => make("li", "", Object.assign(cell(word), { ariaHidden: "true" }), meaning(word)));
  const table = make(
    "table",
    "",
    make("thead", "", make("tr", "", make("th", "", words("app.answer.task")), head)),
    make("tbody", "", rows),
  );
  return [
    make("header", "", title(verdict(crew, headline)), make("p", "lead", prose(crew, joined("space", remarks)))),
    owners &&
      make(
        "section",
        "owners",
        make("h2", "", prose(crew, owners.title)),
        table,
        make("ul", "legend", legend),
        note(words("app.answer.owners-note")),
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
  const { game, stated, state, within } = session;
  const views = state?.views ?? [];
  const view = views.find(({ ask }) => ask === within[0]) ?? views[0];
  if (!view) {
    closeReplay();
    return [body("narrow", make("header", "", title(words("app.answer.title"))), obstacle(session))];
  }
  const main = inquiryInto({ ask: view.ask, game: stated }, say(`app.doing.${view.ask}`));
  const finding = main.answer?.finding;
  if (finding && finding !== session.saved.finding) session.store({ finding });
  const rescue = main.answer?.rescues[within[1]];
  const inquiry = rescue ? inquiryInto(rescue.question, say("app.doing.rescue")) : main;
  /** @type {Part | null} */
  const part = inquiry.answer;
  const report = part?.report;
  const replayed = report && view.ask !== "owners";
  if (replayed) openReplay(session, view.ask, part, rescue ? rescuedBy(report, rescue.text) : report);
  else closeReplay();
  const choose = (/** @type {string} */ ask) => (location.replace(session.href(`answer/${ask}`)), redraw());
  const options = views.map(({ ask, title: label }) => ({ label, chosen: ask === view.ask, run: () => choose(ask) }));
  const tabs = rescue
    ? link(session.href(`answer/${view.ask}`), "lined", words("app.answer.back"))
    : views.length > 1 && pills(session.game, words("app.answer.views"), options, "tabs");
  const open = view.ask !== "owners" && !rescue && openIn(game);
  const above = [tabs, open && open.length > 0 && make("p", "premises", worded(game, open))];
  patch(onwards, [evening(session) ?? []].flat());
  if (replayed) return [make("div", "above", above, progressOf(session, inquiry))];
  const waiting = !report && make("header", "", title(textOf(view.title)));
  return [
    make("div", "above", above),
    body("narrow", waiting, progressOf(session, inquiry), report && [...ownersTable(report), evening(session)]),
  ];
}
