// A card is taken out of a row whose order matters: the dummy's columns, or tasks with tokens.
/** @import { Session } from "./session.js" */
/** @import { Game } from "./types.js" */
import { icon, say, words } from "../../web/words.js";
import { worded } from "./crew.js";
import { toast } from "./notices.js";

/**
 * It stood either for another card, which then goes in its place, or was one too many. If just one card
 * follows it, that is taken to be the card that was meant. The player is told which, and can say no.
 * @param {Session} session
 * @param {(string | null | undefined)[]} row
 * @param {number} cell
 * @param {(game: Game, closing: boolean) => void} takeOut
 * @param {boolean} fresh Whether the card after it was the last thing entered.
 * @param {string | null} [marked]
 */
export function takeFromRow(session, row, cell, takeOut, fresh, marked) {
  const before = session.game;
  const later = row.slice(cell + 1).filter(Boolean);
  const closing = fresh && later.length === 1 && later[0] === row[cell + 1];
  const take = (/** @type {boolean} */ close) => {
    const game = structuredClone(before);
    takeOut(game, close);
    session.edit(() => game, { marked });
  };
  take(closing);
  if (!later.length) return;
  const cards = { card: icon(row[cell] ?? ""), next: icon(later[0] ?? "") };
  const [said, label] = closing
    ? [say("app.order.closed", cards), words("app.order.keep-gap")]
    : [say("app.order.gap", cards), words("app.order.close")];
  toast(worded(before, said), { label, run: () => take(!closing) });
}
