// The screen on which cards are played: to record a game, to get advice, to try a card, or as a puzzle.
/** @import { Inquiry } from "./inquiry.js" */
/** @import { Session } from "./session.js" */
/** @import { Help, Turn } from "../../web/records.js" */
import { keyed } from "../../web/patch.js";
import { labelled, make, shape } from "../../web/pieces.js";
import { drawTable } from "../../web/table.js";
import { icon, joined, say, words } from "../../web/words.js";
import { seatingOf } from "./catalogue.js";
import { correctSheet } from "./corrections.js";
import { aloud, crewOf, worded } from "./crew.js";
import { evening } from "./evening.js";
import { add, cardsOf, fallenIn, isMove, takeBackFrom } from "./events.js";
import { adviceFor, helpLine, hintFor, reasons, verdict } from "./help.js";
import { announce, toast } from "./notices.js";
import { aside, pileSheet, showSheet } from "./play-sheets.js";
import { composing, keyFor, puzzleEnd, startOf } from "./puzzles.js";
import { Refusal } from "./refusal.js";
import { faultOf, obstacle } from "./waiting.js";
import {
  body,
  button,
  deck,
  dock,
  heldRow,
  link,
  missionNote,
  note,
  notice,
  onward,
  pastTricks,
  scrolled,
  title,
} from "./widgets.js";

const HINTS = 3; // the idea, the suit and the cards

/** @type {(session: Session, code: string) => void} */
function play(session, code) {
  session.attempt((game, { turn, fault }) => {
    if (fault) throw new Refusal(fault.text);
    if (turn?.ending) throw new Refusal(say("app.play.decided"));
    if (fallenIn(game.events).includes(code)) throw new Refusal(say("app.play.played", { card: icon(code) }));
    add(game, { play: code });
  });
}

/** Takes back the moves from `events[index]` on, or else the last. @type {(session: Session, index?: number) => void} */
function takeBack(session, index) {
  session.inTurn(() => {
    const { game } = session;
    const from = index ?? game.events.findLastIndex(isMove);
    if (from < 0) return;
    const moves = game.events.slice(from).filter(isMove);
    session.edit((copy) => {
      takeBackFrom(copy, from);
      // What does not fit may be something that came to light.
      if (!isMove(game.events[from])) copy.events = copy.events.filter((_, n) => n !== from);
    });
    const more = game.events.length - session.game.events.length > moves.length;
    if (session.game.aim === "puzzle" || !(more || moves.length > 1)) return;
    const cards = joined("and", moves.flatMap((move) => (move.show ? [move.show] : cardsOf(move))).map(icon));
    toast(worded(game, say("app.play.taken-back", { cards, more })), {
      label: words("app.undo"),
      run: () => session.undo(),
    });
  });
}

/**
 * A strict puzzle is always checked, but says only that it is lost until a hint is asked for.
 * @type {(session: Session, turn: Turn) => Inquiry<Help> | null}
 */
function helpFor(session, turn) {
  const { game, state, trial, hints } = session;
  if (!state || state.fault) return null;
  if (game.aim !== "puzzle") return turn.ending ? null : adviceFor(session);
  if (turn.status === "won") return trial ? null : keyFor(session);
  if (trial || hints || turn.ending) return hintFor(session);
  const check = game.puzzle?.strict !== false && fallenIn(game.events).length > startOf(game) && hintFor(session);
  return check && check.answer ? check : null;
}

/** All keep their places from turn to turn. @type {(session: Session, turn: Turn) => HTMLElement} */
function tools(session, turn) {
  const { game, trial } = session;
  const [moved, open] = [game.events.filter(isMove).length > startOf(game), !turn.ending && !session.latest?.fault];
  const hint = open && session.hints < HINTS && (() => session.hint());
  const tool = (/** @type {string} */ label, /** @type {boolean} */ may, /** @type {() => unknown} */ run) =>
    button(label, "lined", may && run, label);
  const others =
    game.aim !== "puzzle"
      ? [
          tool(words("app.play.show"), open && turn.talkers.length > 0, () => showSheet(session, turn)),
          game.aim !== "advise" && tool(words("app.play.pile"), open && turn.between, () => pileSheet(session)),
          tool(words("app.play.correct"), game.events.length > 0, () => correctSheet(session)),
        ]
      : trial
        ? link(session.href("answer"), "lined", words("app.play.back"))
        : button(
            "hint",
            "lined",
            hint,
            shape("hint"),
            session.hints ? words("app.play.more-hint") : words("app.play.hint"),
          );
  return keyed(
    "tools",
    make(
      "div",
      "tools",
      tool(words("app.play.take-back"), moved, () => takeBack(session)),
      others,
    ),
  );
}

/** @type {(session: Session, turn: Turn, marks: Record<string, string>) => HTMLElement} */
function tray(session, turn, marks) {
  const { game } = session;
  const [crew, { deck: all }] = [crewOf(game), seatingOf(game)];
  const lookOf = (/** @type {string} */ code) => ({
    off: !turn.cards.includes(code) || Boolean(session.latest?.fault),
    marks: marks[code] ? [marks[code]] : [],
    said: marks[code] && words(`page.card.${marks[code]}`),
  });
  const onCard = (/** @type {string} */ code) => play(session, code);
  const review = onward(session, "answer", words("app.play.review"), Boolean(turn.ending));
  if (game.aim !== "puzzle") return keyed("tray", make("div", "tray", deck(crew, all, lookOf, onCard, review)));
  return heldRow(game, turn.cards, lookOf, onCard);
}

/** @param {Session} session */
export function playScreen(session) {
  const { game, latest, trial } = session;
  const turn = latest?.turn;
  if (!turn) {
    const waiting = game.aim === "puzzle" && !game.dealt.length ? composing(session) : obstacle(session);
    return [body("", make("header", "", title(words("app.play.title"))), waiting)];
  }
  const [crew, [frame]] = [{ ...turn.crew, names: crewOf(game).names }, turn.line.frames];
  const inquiry = helpFor(session, turn);
  const help = inquiry?.answer;
  const marks = Object.fromEntries([
    ...(help?.good ?? []).map((code) => [code, game.aim === "advise" ? "advised" : "would-win"]),
    ...(help?.headline.tone === "bad" ? [] : (help?.bad ?? [])).map((code) => [code, "would-lose"]),
  ]);
  const table = keyed("table", labelled(make("div", "table"), "group", words("page.table")));
  drawTable(table, crew, turn.line, frame, { seat: turn.seat, marks, out: turn.out });
  const puzzle = game.aim === "puzzle" && !trial;
  const begun = frame.fallen > startOf(game) || frame.shown.length > 0;
  const last = begun ? frame.text : puzzle && say("app.play.puzzle", { composed: Boolean(game.puzzle) });
  announce(aloud(game, joined("space", [!turn.ending && last, turn.ending?.said ?? turn.prompt, help?.headline.said])));
  const unfit = latest.fault?.event ?? undefined;
  const asides = turn.asides.filter((menu) => menu.due).map((menu) => aside(session, menu));
  return [
    scrolled(
      puzzle && missionNote(game),
      table,
      turn.warnings.map((text) => notice(worded(game, text))),
      inquiry && reasons(session, inquiry),
      puzzle && pastTricks(game, turn.line),
    ),
    dock(
      "",
      faultOf(
        session,
        button("drop", "lined", () => takeBack(session, unfit), words("app.impossible.drop")),
      ),
      turn.ending &&
        turn.status !== "open" &&
        !trial &&
        !latest.fault &&
        (puzzle ? puzzleEnd(session, turn.status === "won") : evening(session, null)),
      asides.length > 0 && keyed("asides", make("div", "asides", asides)),
      inquiry && helpLine(session, inquiry),
      make(
        "header",
        "",
        !turn.ending && last && note(worded(game, last)),
        title(turn.ending ? verdict(crew, turn.ending) : worded(game, turn.prompt)),
      ),
      !(puzzle && turn.ending) && tray(session, turn, marks),
      tools(session, turn),
    ),
  ];
}
