// What Python has written down about the two games, so that entry need not wait for it.
/** @import { Aim, Catalogue, Game } from "./types.js" */
/** @import { Crew, Seating, Words } from "../../web/records.js" */
import { prose, spoken } from "../../web/pieces.js";
import { named, textOf, words } from "../../web/words.js";

/** @type {Catalogue} */
export let catalogue;

export async function loadCatalogue() {
  const response = await fetch(new URL("../../catalogue.json", import.meta.url));
  catalogue = await response.json();
}

/** @param {Game} game */
export const boxOf = (game) => catalogue.boxes.find((box) => box.name === game.deal.game) ?? catalogue.boxes[0];

/** @param {Game} game */
export function pageOf(game) {
  const { pages } = boxOf(game);
  return pages.find((page) => page.number === game.deal.mission) ?? pages[0];
}

/** @param {Game} game */
export const playersOf = (game) => game.deal.hands.length - Number(game.dummy !== null);

/**
 * A deal from a file may have a deck of its own, and then has none.
 * @param {Game} game
 */
export function seatingOf(game) {
  const alike = boxOf(game).seatings.filter((seating) => seating.players === playersOf(game));
  return alike.find((seating) => seating.game.deal.deck.length === game.deal.deck.length);
}

/**
 * Enough of a crew to draw and name cards with.
 * @param {Game} game
 * @returns {Crew}
 */
export const crewOf = (game) => ({
  names: game.deal.names,
  commander: -1,
  dummy: game.dummy,
  terms: boxOf(game).terms,
});

/** @type {(game: Game, said: Words | null) => (HTMLElement | string)[]} */
export const worded = (game, said) => prose(crewOf(game), said);

/**
 * For a screen reader, which gets "pink 3" for P3.
 * @type {(game: Game, said: Words) => string}
 */
export const aloud = (game, said) =>
  textOf(said.map((span) => (typeof span !== "string" && span[0] === "card" ? spoken(crewOf(game), span[1]) : span)));

/**
 * For a label, which tells a player who wants advice which seat is theirs.
 * @type {(game: Game, seat: number, name?: string) => string}
 */
export const labelOf = (game, seat, name = game.deal.names[seat]) =>
  game.aim === "advise" && seat === game.me ? words("app.you", { player: named(name) }) : name;

/** @param {Game} game */
export const humansOf = (game) => [...game.deal.names.keys()].filter((seat) => seat !== game.dummy);

/**
 * The name that a player has until one is typed.
 * @param {Game} game
 * @param {number} seat
 */
export const usualName = (game, seat) =>
  boxOf(game).seatings.filter((each) => each.players === 5)[0].game.deal.names[humansOf(game).indexOf(seat)];

/**
 * An empty table, with the players' names and the mission of the game `before`.
 * @param {Seating} seating
 * @param {Aim} aim
 * @param {Game} [before]
 */
export function blankGame(seating, aim, before) {
  const game = { ...structuredClone(seating.game), aim };
  const { names } = game.deal;
  const earlier = before ? humansOf(before).map((seat) => before.deal.names[seat]) : [];
  humansOf(game).forEach((seat, n) => {
    if (earlier[n] && !names.includes(earlier[n])) names[seat] = earlier[n];
  });
  return setMission(game, before?.deal.game === game.deal.game ? before.deal.mission : 1);
}

/**
 * @param {Game} game
 * @param {number | null} mission
 */
export function setMission(game, mission) {
  game.deal.mission = mission;
  game.deal.tasks = pageOf(game).task_ids.map((id) => ({ id, owner: null }));
  game.terrain = null;
  delete game.deal.timed;
  return keepOnlyTheDeal(game);
}

/**
 * Forgets all that was chosen or played after the cards and tasks were dealt.
 * @param {Game} game
 */
export function keepOnlyTheDeal(game) {
  for (const field of ["roles", "distress", "handover", "draws", "communications", "tokens", "lacks"])
    delete game.deal[field];
  for (const task of game.deal.tasks) delete Object.assign(task, { owner: null }).prediction;
  game.deal.played = [];
  game.trial = null;
  return game;
}

/** @param {Game} game */
export const hasMoreThanTheDeal = (game) =>
  JSON.stringify(game.deal) !== JSON.stringify(keepOnlyTheDeal(structuredClone(game)).deal);
