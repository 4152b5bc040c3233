// Who sits where, and what they are called.
/** @import { Game, Player } from "./types.js" */
/** @import { Crew, Words } from "../../web/records.js" */
import { prose, spoken } from "../../web/pieces.js";
import { named, textOf, words } from "../../web/words.js";
import { boxOf } from "./catalogue.js";

export const DUMMY = 5;

/** @type {(game: Game) => Player[]} */
export const peopleOf = (game) => [...Array(game.players).keys()];

/** Clockwise. @type {(game: Game) => Player[]} */
export function seated(game) {
  const players = peopleOf(game);
  if (game.players === 2) players.splice(game.dummy, 0, DUMMY);
  return players;
}

/** Null for one who is not at the table. @type {(game: Game, player: Player | null | undefined) => number | null} */
export function seatOf(game, player) {
  const seat = seated(game).indexOf(player ?? -1);
  return seat < 0 ? null : seat;
}

/** The player who wants advice, or sits among advisers. @type {(game: Game) => Player | null} */
export const userOf = ({ aim, me, players }) =>
  aim === "advise" && me < players ? me : ["advise", "seat"].includes(aim) ? 0 : null;

/** Until a name is typed. @type {(game: Game, player: Player) => string} */
export const usualName = (game, player) =>
  player === DUMMY ? textOf(boxOf(game).dummy) : words("name.player", { number: player + 1 });

/** By seat. A name that is taken gets a number. @param {Game} game */
export function namesOf(game) {
  /** @type {string[]} */
  const names = [];
  for (const player of seated(game)) {
    const name = game.names[player]?.trim() || usualName(game, player);
    let unique = name;
    for (let number = 2; names.includes(unique); number++) unique = words("app.mission.namesake", { name, number });
    names.push(unique);
  }
  return names;
}

/** For a button or a heading, which tells the user which seat is theirs. @type {(game: Game, player: Player) => string} */
export function labelOf(game, player) {
  const name = namesOf(game)[seatOf(game, player) ?? 0];
  if (player !== userOf(game)) return name;
  return game.names[player]?.trim() ? words("name.you", { player: named(name) }) : words("app.you");
}

/** Enough of a crew to draw and name cards with. @type {(game: Game) => Crew} */
export const crewOf = (game) => ({
  names: seated(game).map((player) => labelOf(game, player)),
  commander: -1,
  dummy: seatOf(game, DUMMY),
  terms: boxOf(game).terms,
  goals: [],
});

/** @type {(game: Game, said: Words | null) => (HTMLElement | string)[]} */
export const worded = (game, said) => prose(crewOf(game), said);

/** For a screen reader, which gets "pink 3" for P3. @type {(game: Game, said: Words) => string} */
export const aloud = (game, said) =>
  textOf(said.map((span) => (typeof span !== "string" && span[0] === "card" ? spoken(crewOf(game), span[1]) : span)));
