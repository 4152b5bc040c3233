// The hands that follow from the cards tapped. A card lies where its latest claim puts it.
/** @import { Game, Player } from "./types.js" */
/**
 * `cells` keep their gaps. `rest` are the cards that no hand has, if they can only be here.
 * @typedef {object} Place
 * @property {string} name
 * @property {Player} player
 * @property {"hand" | "up" | "down" | "alone"} kind
 * @property {number} size
 * @property {(string | null)[]} cells
 * @property {string[]} cards
 * @property {string[]} rest
 */
import { seatingOf } from "./catalogue.js";
import { DUMMY, peopleOf } from "./crew.js";

/** @param {Place} place */
export const roomIn = (place) => place.size - place.cards.length;

/** Whether it has yet to be said who has the one card more. @param {Game} game */
export const longIsOpen = (game) => seatingOf(game).long && !peopleOf(game).includes(game.long ?? -1);

/**
 * In the order of entry. A person comes last, since only a whole hand can fill itself.
 * @param {Game} game
 */
export function placesOf(game) {
  const { deck, size, long, columns, alone } = seatingOf(game);
  /** @type {(name: string, player: Player, kind: Place["kind"], count: number) => Place} */
  const place = (name, player, kind, count) => {
    return { name, player, kind, size: count, cells: Array(count).fill(null), cards: [], rest: [] };
  };
  const places = peopleOf(game).map((n) => place(`${n}`, n, "hand", size + Number(long && n === game.long)));
  if (columns) places.splice(-1, 0, place("up", DUMMY, "up", columns), place("down", DUMMY, "down", columns));
  if (alone) places.splice(-1, 0, place(`${DUMMY}`, DUMMY, "alone", alone));
  /** @type {Map<string, Place["cells"]>} */
  const rows = new Map();
  for (const [card, name, cell] of game.dealt) {
    const target = places.find((each) => each.name === name);
    if (!target || !deck.includes(card) || (target.kind !== "hand" && cell >= target.size)) continue;
    const former = rows.get(card) ?? [];
    if (former.includes(card)) former[former.indexOf(card)] = null;
    target.cells[cell] = card;
    rows.set(card, target.cells);
  }
  for (const each of places) each.cards = each.cells.filter((card) => typeof card === "string");
  const [last, ...others] = places.filter((each) => roomIn(each) > 0);
  if (last?.kind === "hand" && !others.length && !longIsOpen(game))
    last.rest = deck.filter((card) => !places.some((each) => each.cards.includes(card)));
  return places;
}

/** @type {(places: Place[], card: string) => Place | undefined} */
export const holding = (places, card) => places.find((each) => each.cards.includes(card) || each.rest.includes(card));

/**
 * Into the first gap.
 * @param {Game} game
 * @param {string} name of a place
 * @param {string} card
 */
export function put(game, name, card) {
  const cells = placesOf(game).find((each) => each.name === name)?.cells ?? [];
  const cell = cells.findIndex((each) => !each);
  game.dealt.push([card, name, cell < 0 ? cells.length : cell]);
}

/**
 * Withdraws the claim that holds, so the card is back where it was before, if that is still free.
 * @param {Game} game
 * @param {string} card
 */
export function takeOut(game, card) {
  const name = holding(placesOf(game), card)?.name;
  const at = game.dealt.findLastIndex((claim) => claim[0] === card && claim[1] === name);
  const [, , cell] = game.dealt[at];
  // A card that it had replaced does not come back.
  game.dealt = game.dealt.filter((claim, n) => n > at || claim[1] !== name || claim[2] !== cell);
}

/**
 * Moves the cards after `cell` one cell `by`, to close a gap or to open it again.
 * @type {(game: Game, name: string, cell: number, by: 1 | -1) => void}
 */
export function shift(game, name, cell, by) {
  for (const claim of game.dealt) if (claim[1] === name && claim[2] >= cell) claim[2] += by;
}

/**
 * A hand that had filled itself keeps its cards, whatever its size is now.
 * @type {(game: Game, player: Player) => void}
 */
export function makeLong(game, player) {
  for (const { name, rest } of placesOf(game)) for (const card of rest) put(game, name, card);
  game.long = player;
}
