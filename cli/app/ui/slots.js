// The places that cards are tapped into. The catalogue says how many each takes.
/** @import { Game } from "./types.js" */
/** @typedef {{ seat: number, kind: "hand" | "up" | "down", cards: string[], room: number }} Slot */

const GAP = "?";
const known = (/** @type {string[]} */ cards) => cards.filter((code) => code !== GAP);

/**
 * In the order of entry. A whole hand comes last, since only that can fill itself.
 * @param {Game} game
 * @returns {Slot[]}
 */
export function slotsOf({ deal, dummy }) {
  /** @type {Slot[]} */
  const slots = deal.hands.map((hand, seat) => ({
    seat,
    kind: "hand",
    cards: known(hand),
    room: hand.length - known(hand).length,
  }));
  if (dummy === null) return slots;
  const [{ room }] = slots.splice(dummy, 1);
  const under = Object.values(deal.covers);
  const bare = under.length - known(under).length;
  slots.splice(-1, 0, { seat: dummy, kind: "up", cards: Object.keys(deal.covers), room: (room - bare) / 2 });
  slots.splice(-1, 0, { seat: dummy, kind: "down", cards: under, room: (room + bare) / 2 });
  return slots;
}

/** @param {Game} game */
export const unplaced = ({ deal }) => deal.deck.filter((code) => !deal.hands.flat().includes(code));

/**
 * A card that lay under it goes back too.
 * @param {Game} game
 * @param {string} code
 */
export function takeOut({ deal }, code) {
  const gone = [code, deal.covers[code]];
  deal.hands = deal.hands.map((hand) => hand.map((each) => (gone.includes(each) ? GAP : each)));
  delete deal.covers[code];
  for (const [top, under] of Object.entries(deal.covers)) if (under === code) deal.covers[top] = GAP;
}

/**
 * Whether there was room. The card leaves any place that it had.
 * @param {Game} game
 * @param {Slot} slot
 * @param {string} code
 */
export function put(game, { seat, kind }, code) {
  takeOut(game, code);
  const { hands, covers } = game.deal;
  const bare = Object.keys(covers).find((top) => covers[top] === GAP);
  const room = slotsOf(game).find((each) => each.seat === seat && each.kind === kind)?.room ?? 0;
  if (kind === "down" ? !bare : room < 1) return false;
  hands[seat][hands[seat].indexOf(GAP)] = code;
  if (kind === "up") covers[code] = GAP;
  if (kind === "down" && bare) covers[bare] = code;
  return true;
}

/**
 * Gives the seat that was filled, if only one hand had room.
 * @param {Game} game
 * @param {Slot} except
 */
export function fillLast(game, except) {
  const [last, ...others] = slotsOf(game).filter((slot) => slot.room);
  if (!last || others.length || last.kind !== "hand" || last.seat === except.seat) return null;
  for (const code of unplaced(game)) put(game, last, code);
  return last.seat;
}

/**
 * Where the cards do not go round evenly, the seat that has one more. JARVIS's share is fixed.
 * @param {Game} game
 */
export function longSeat({ deal, dummy }) {
  const sizes = deal.hands.map((hand) => hand.length);
  return dummy === null && Math.max(...sizes) > Math.min(...sizes) ? sizes.indexOf(Math.max(...sizes)) : null;
}

/**
 * @param {Game} game
 * @param {number} seat
 */
export function makeLong(game, seat) {
  const hand = game.deal.hands[longSeat(game) ?? seat];
  hand.splice(hand.indexOf(GAP), 1); // of a full hand, the last card
  game.deal.hands[seat].push(GAP);
}
