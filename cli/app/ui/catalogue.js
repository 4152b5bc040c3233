// What Python has written down about the two games, so that entry need not wait for it.
/** @import { Catalogue, Game } from "./types.js" */
import { language } from "../../web/words.js";

/** @type {Catalogue} */
export let catalogue;

export async function loadCatalogue() {
  const response = await fetch(new URL(`../../catalogue-${language}.json`, import.meta.url));
  catalogue = await response.json();
}

/** @param {Pick<Game, "box">} game */
export const boxOf = (game) => catalogue.boxes.find((box) => box.name === game.box) ?? catalogue.boxes[0];

/** @param {Game} game */
export function pageOf(game) {
  const { pages } = boxOf(game);
  return pages.find((page) => page.number === game.mission) ?? pages[0];
}

/** @param {Game} game */
export function seatingOf(game) {
  const alike = boxOf(game).seatings.filter((seating) => seating.players === game.players);
  return game.seating ?? alike.find((seating) => seating.challenge === game.challenge) ?? alike[0];
}

/** @type {(game: Game, id: string | undefined) => import("../../web/records.js").TaskOffer | undefined} */
export const taskCard = (game, id) => boxOf(game).task_cards.find((each) => each.id === id);
