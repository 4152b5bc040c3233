// What happened after the set-up, and the changes that Python offers.
/** @import { Act, Event, Game } from "./types.js" */
import { seated } from "./crew.js";
import { giveTask, rowsToEdit } from "./set-up.js";

/** @param {Event} event */
export const cardsOf = (event) => event.pile ?? (event.play ? [event.play] : []);

/** @param {Event[]} events */
export const fallenIn = (events) => events.flatMap(cardsOf);

/** @param {Event} event */
export const isMove = (event) => event.after === undefined;

/**
 * Takes back the moves from `events[index]` on, and all that hangs on them.
 * @type {(game: Game, index: number) => void}
 */
export function takeBackFrom(game, index) {
  const fallen = fallenIn(game.events.slice(0, index)).length;
  game.events = game.events.filter((event, n) => (isMove(event) ? n < index : (event.after ?? 0) <= fallen));
}

/**
 * To before the card with this number, from 0.
 * @type {(game: Game, number: number) => void}
 */
export function rewind(game, number) {
  const index = game.events.findIndex((_, n) => fallenIn(game.events.slice(0, n + 1)).length > number);
  takeBackFrom(game, index < 0 ? game.events.length : index);
}

/**
 * `event` has a seat, as in Python. What came to light takes the place of an earlier word on the same.
 * @type {(game: Game, event: Event) => void}
 */
export function add(game, event) {
  const own = event.seat === undefined ? event : { ...event, seat: seated(game)[event.seat] };
  const same = (/** @type {Event} */ other) =>
    (own.drawn && other.drawn && own.seat === other.seat) || (own.turned && own.under === other.under);
  game.events = [...game.events.filter((other) => !same(other)), own];
}

/** @type {(game: Game, act: Act) => void} */
export function apply(game, act) {
  const players = seated(game);
  switch (act[0]) {
    case "owner":
      return giveTask(game, act[1], players[act[2]]);
    case "role":
      return void (game.roles = [0, 1].map((role) => (role === act[1] ? players[act[2]] : (game.roles[role] ?? null))));
    case "predict":
      return void (rowsToEdit(game)[act[1]].prediction = act[2]);
    case "pass":
      return void game.passers.push(players[act[1]]);
    case "tokens":
      return void Object.assign(game, act[1] ? { tokens: act[1], change: "changed" } : { change: "unchanged" });
    case "handover":
      return void (game.handover = act[1] && { task: act[1][0], to: players[act[1][1]] });
    case "signal":
      game.signal = act[1]?.[0] ?? null;
      return void (act[1] && (game.passed[players[act[1][2]]] = act[1][1]));
    case "rewind":
      return rewind(game, act[1]);
    case "choose":
      return void game.sitting?.choices.push(...act[1]);
    case "add":
      return add(game, act[1]);
  }
}
