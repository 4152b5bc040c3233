// The screen on which the player has one hand, and advisers play the others.
/** @import { Session } from "./session.js" */
/** @import { Choice, Game } from "./types.js" */
/** @import { Button, Retry, Seat } from "../../web/records.js" */
import { keyed } from "../../web/patch.js";
import { labelled, make, shape } from "../../web/pieces.js";
import { drawTable } from "../../web/table.js";
import { icon, joined, say, words } from "../../web/words.js";
import { aloud, crewOf, worded } from "./crew.js";
import { evening, open } from "./evening.js";
import { helpLine, reasons, verdict } from "./help.js";
import { inquiryInto } from "./inquiry.js";
import { announce, closeSheet, openSheet, toast } from "./notices.js";
import { redraw } from "./redraw.js";
import { freshSeed, savePast } from "./saved.js";
import { blankGame, gameFrom } from "./versions.js";
import { progressOf } from "./waiting.js";
import {
  body,
  button,
  dock,
  field,
  heldRow,
  link,
  missionNote,
  note,
  pastTricks,
  pills,
  scrolled,
  title,
} from "./widgets.js";

// Milliseconds for which the table stays as it is before a partner moves, and after a whole trick.
const [PAUSE, TRICK_PAUSE] = [450, 900];

/** @type {WeakMap<Session, { seat: Seat, since: number }>} It stays on the screen until the next. */
const shown = new WeakMap();
let timer = 0;
/** @type {{ seed: number, at: number, card: string } | null} What would mend the mistake that is tried again. */
let sought = null;

/** @param {Game} game */
const asked = ({ aim, box, mission, players, challenge, sitting }) => ({
  aim,
  me: 0,
  box,
  mission,
  players,
  challenge,
  ...sitting,
});

/** A choice cannot be undone, as at a table. @type {(session: Session, game: Game, made: Choice[]) => void} */
function choose(session, game, made) {
  if (session.game.sitting !== game.sitting || !game.sitting) return; // the game has gone on since
  const sitting = { ...game.sitting, choices: [...game.sitting.choices, ...made] };
  const [[, card] = []] = made.filter(([stage]) => stage === "play");
  if (card && sought?.seed === sitting.seed && sought.at === game.sitting.choices.length) {
    toast(worded(game, say("app.play.found", { card: icon(sought.card), found: card === sought.card })));
    sought = null;
  }
  session.store({ game: { ...game, sitting }, changed: Date.now() });
  redraw();
}

/** The same deal from just before this card, which is not counted. @type {(game: Game, retry: Retry) => void} */
export function sitAgain(game, { card, better }) {
  const { seed = 0, choices = [] } = game.sitting ?? {};
  const at = choices.findIndex(([stage, choice]) => stage === "play" && choice === card);
  sought = better ? { seed, at, card: better } : null;
  open({ ...blankGame("seat", game), sitting: { seed, choices: choices.slice(0, at) }, result: "uncounted" }, "play");
}

/** @type {(session: Session, seat: Seat, since: number) => HTMLElement | null} */
function letPartnerMove(session, seat, since) {
  const { game } = session;
  const inquiry = inquiryInto({ ask: "partner", game: asked(game) }, seat.prompt ?? []);
  const left = since + (seat.line.frames[0].winner === null ? PAUSE : TRICK_PAUSE) - Date.now();
  if (inquiry.answer) timer = window.setTimeout(() => choose(session, game, inquiry.answer), left);
  return inquiry.error ? progressOf(session, inquiry) : null;
}

/** @type {(session: Session, seat: Seat, marks: Record<string, string>, fresh: boolean) => HTMLElement[]} */
function controls(session, seat, marks, fresh) {
  const { game } = session;
  const own = fresh && seat.own;
  const tap = (/** @type {Button} */ { act }) =>
    own && act[0] === "choose" && (closeSheet(), choose(session, game, act[1]));
  const options = (/** @type {Button[]} */ taps) =>
    taps.map((each) => ({ label: each.label, chosen: false, run: () => tap(each) }));
  const lookOf = (/** @type {string} */ code) => ({
    marks: marks[code] ? [marks[code]] : [],
    said: marks[code] && words("page.card.advised"),
  });
  const due = own ? seat.menus.find((menu) => menu.due) : null;
  const cards = Object.fromEntries(own ? seat.cards.map((each) => [each.label, each]) : []);
  const label = words("app.play.show");
  const showing = () => openSheet(() => [label, pills(game, label, options(seat.signs))]);
  const pairs = seat.menus.filter((menu) => !menu.due);
  const pairing = () =>
    openSheet(() => [worded(game, seat.prompt), pairs.map((menu) => field(game, menu.title, options(menu.options)))]);
  const more = pairs.length ? [{ label: words("app.play.yes"), chosen: false, run: pairing }] : [];
  return [
    due
      ? keyed(
          "tray",
          make("div", "tray", pills(game, aloud(game, due.title), [...options(due.options), ...more], "pills options")),
        )
      : heldRow(game, Object.keys(cards), lookOf, (code) => tap(cards[code])),
    keyed(
      "tools",
      make(
        "div",
        "tools",
        button("show", "lined", own && seat.signs.length > 0 && showing, label),
        button("hint", "lined", own && !session.hints && (() => session.hint()), shape("hint"), words("app.play.hint")),
      ),
    ),
  ];
}

/** @param {Session} session */
export function seatScreen(session) {
  clearTimeout(timer);
  if (!session.game.sitting) {
    savePast(session.id, []); // to undo the mission now would not fit the cards
    session.store({ game: { ...session.game, sitting: { seed: freshSeed(), choices: [] } }, changed: Date.now() });
    redraw();
  }
  const { game } = session;
  const inquiry = inquiryInto({ ask: "seat", game: asked(game) }, say("app.doing.seat"));
  /** @type {Seat | null} */
  const fresh = inquiry.answer;
  if (fresh && fresh !== shown.get(session)?.seat) shown.set(session, { seat: fresh, since: Date.now() });
  const { seat, since = 0 } = shown.get(session) ?? {};
  if (!seat || inquiry.error)
    return [body("", make("header", "", title(words("app.play.title"))), progressOf(session, inquiry))];
  if (fresh?.game && !game.dealt.length) {
    session.store({ game: { ...gameFrom(fresh.game), aim: "seat", sitting: game.sitting, result: game.result } });
    redraw();
  }
  const trouble = fresh && !fresh.own && !fresh.ending && letPartnerMove(session, seat, since);
  const hinted = fresh?.own && session.hints > 0;
  const hint = hinted && inquiryInto({ ask: "seat-hint", game: asked(game), aside: true }, say("app.doing.advice"));
  const marks = Object.fromEntries(
    ((hint && hint.answer?.good) || []).map((/** @type {string} */ code) => [code, "advised"]),
  );
  const [crew, [frame]] = [{ ...seat.crew, names: crewOf(game).names }, seat.line.frames];
  const table = keyed("table", labelled(make("div", "table"), "group", words("page.table")));
  drawTable(table, crew, seat.line, frame, { seat: seat.seat, marks, out: seat.out });
  const begun = frame.fallen > 0 || frame.shown.length > 0;
  const last = joined("space", [...seat.news, begun && !seat.ending && frame.text]);
  announce(aloud(game, joined("space", [last, seat.ending?.said ?? (seat.own && seat.prompt)])));
  const taps = seat.ending ? [] : controls(session, seat, marks, Boolean(fresh));
  const node = dock(
    "",
    trouble,
    hint && helpLine(session, hint),
    make(
      "header",
      "",
      last.length > 0 && note(worded(game, last)),
      title(seat.ending ? verdict(crew, seat.ending) : worded(game, seat.prompt)),
    ),
    taps,
    seat.ending && [link(session.href("answer/fair"), "lined", words("app.play.fair")), evening(session, null)],
  );
  node.ariaBusy = String(!fresh || !(fresh.own || fresh.ending));
  return [scrolled(missionNote(game), table, hint && reasons(session, hint), pastTricks(game, seat.line)), node];
}
