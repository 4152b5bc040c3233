// The screen on which cards are played: to record a game, to get advice, to try a card, or as a puzzle.
/** @import { Inquiry } from "./inquiry.js" */
/** @import { Session } from "./session.js" */
/** @import { Help, Turn } from "../../web/records.js" */
import { labelled, make, prose, shape } from "../../web/pieces.js";
import { drawTable } from "../../web/table.js";
import { joined, words } from "../../web/words.js";
import { aloud } from "./catalogue.js";
import { adviceFor, helpLine, hintFor, reasons, verdict } from "./help.js";
import { announce } from "./notices.js";
import { pileSheet, showSheet } from "./play-sheets.js";
import { redraw } from "./redraw.js";
import { button, deck, link, notice, obstacle, onward, options, tile, title } from "./widgets.js";

// Up to so many cards that an unknown hand may hold are shown as a row, and more as the deck.
const FEW = 9;

/**
 * @param {Session} session
 * @param {Turn} turn
 * @returns {Inquiry<Help> | null}
 */
function helpFor(session, turn) {
  if (session.trial || session.hinted === session.game) return turn.ending?.tone === "good" ? null : hintFor(session);
  return turn.ending ? null : adviceFor(session);
}

/**
 * @param {Session} session
 * @param {Turn} turn
 */
function tools(session, turn) {
  const { game, trial } = session;
  const recording = !trial && game.aim !== "puzzle";
  const deal = (trial && game.trial) || game.deal;
  const now = () => session.state?.turn ?? turn;
  const hint = () => ((session.hinted = session.game), redraw());
  return make(
    "div",
    "tools",
    (deal.played.length > 0 || Boolean(deal.communications)) &&
      button("take-back", "lined", () => session.act(["take-back"]), words("app.play.take-back")),
    recording &&
      turn.talkers.length > 0 &&
      button("show", "lined", () => showSheet(session, now()), words("app.play.show")),
    recording &&
      turn.pile.length > 0 &&
      game.aim !== "advise" &&
      button("pile", "lined", () => pileSheet(session, now()), words("app.play.pile")),
    !recording &&
      !trial &&
      turn.ending?.tone !== "good" &&
      button("hint", "lined", hint, shape("hint"), words("app.play.hint")),
    trial && link(session.href("answer"), "lined", words("app.play.back")),
    recording &&
      !turn.ending &&
      game.aim !== "advise" &&
      game.deal.played.length > 0 &&
      link(session.href("answer"), "lined", words("app.play.review")),
  );
}

/**
 * @param {Session} session
 * @param {Turn} turn
 */
function ending(session, turn) {
  if (session.trial) return null;
  return session.game.aim === "puzzle" && turn.ending?.tone === "good"
    ? onward(session, "mission", words("app.play.another-puzzle"))
    : onward(session, "answer", words("app.play.review"));
}

/** @param {Session} session */
export function playScreen(session) {
  const turn = session.state?.turn;
  if (!turn) return [make("div", "body", make("header", "", title(words("app.play.title"))), obstacle(session))];
  const { crew, line, cards } = turn;
  const [frame] = line.frames;
  const inquiry = helpFor(session, turn);
  const help = inquiry?.answer;
  const good = session.game.aim === "advise" && !session.trial ? "advised" : "would-win";
  const marks = Object.fromEntries([
    ...(help?.good ?? []).map((code) => [code, good]),
    ...(help?.bad ?? []).map((code) => [code, "would-lose"]),
  ]);
  const onCard = (/** @type {string} */ code) => session.act(["play", code]);
  const lookOf = (/** @type {string} */ code) => ({
    off: !cards.includes(code),
    marks: marks[code] ? [marks[code]] : [],
    said: marks[code] && words(`page.card.${marks[code]}`),
  });
  const table = labelled(make("div", "table"), "group", words("page.table"));
  drawTable(table, crew, line, frame, { seat: turn.seat, cards: turn.guessing ? [] : cards, marks, onCard });
  const tray =
    turn.guessing && cards.length > FEW
      ? deck(crew, session.game.deal.deck, lookOf, onCard)
      : labelled(
          make(
            "div",
            "held",
            cards.map((code) => tile(crew, code, lookOf(code), onCard)),
          ),
          "group",
          words("app.play.cards"),
        );
  const last = frame.fallen > 0 && frame.text;
  announce(
    aloud(session.game, joined("space", [!turn.ending && last, turn.ending?.said ?? turn.prompt, help?.headline.said])),
  );
  return [
    make(
      "div",
      "body",
      table,
      turn.warnings.map((text) => notice(prose(crew, text))),
      inquiry && reasons(session, inquiry),
    ),
    make(
      "div",
      "dock",
      make(
        "header",
        "",
        title(turn.ending ? verdict(crew, turn.ending) : prose(crew, turn.prompt)),
        !turn.ending && last && make("p", "note", prose(crew, last)),
      ),
      inquiry && helpLine(session, inquiry),
      turn.asides.length > 0 &&
        make(
          "div",
          "asides",
          turn.asides.map((choice) => options(session, choice)),
        ),
      turn.ending ? ending(session, turn) : make("div", "tray", tray),
      tools(session, turn),
    ),
  ];
}
