// The games on this device, each under a key of its own, so that two tabs do not overwrite each other.
/** @import { Game, Screen } from "./types.js" */
/** @import { Place } from "../../web/replay.js" */
/** @typedef {{ game: Game, changed: number, screen?: Screen, view: string, place: Place | null, rescue: number | null }} Saved */
import { say } from "../../web/words.js";
import { Refusal } from "./refusal.js";

const PREFIX = "crew:game:";
const VERSION = 1;

/** @type {Map<string, Saved>} What the browser would not store lasts until the page closes. */
const unstored = new Map();

/**
 * Python checks the rules. This checks only what the screens read before Python has started.
 * @param {any} game
 * @returns {Game}
 */
export function checkedGame(game) {
  if (game?.version > VERSION) throw new Refusal(say("app.saved.too-new"));
  /** @type {(list: any, fits: (item: any) => boolean) => boolean} */
  const all = (list, fits) => Array.isArray(list) && list.length <= 200 && list.every(fits);
  const isCard = (/** @type {any} */ code) => typeof code === "string" && /^([A-Z]\d|\?)$/.test(code);
  const isSeat = (/** @type {any} */ seat) => Number.isInteger(seat) && seat in deal.hands;
  const deal = game?.deal;
  const whole =
    game?.version === VERSION &&
    ["solve", "review", "advise", "puzzle"].includes(game.aim) &&
    all(deal?.hands, (hand) => all(hand, isCard)) &&
    deal.hands.length <= 5 &&
    typeof deal.game === "string" &&
    (deal.mission === null || Number.isInteger(deal.mission)) &&
    all(deal.names, (name) => typeof name === "string") &&
    deal.names.length === deal.hands.length &&
    all(deal.deck, isCard) &&
    deal.covers?.constructor === Object &&
    Object.entries(deal.covers).flat().every(isCard) &&
    all(
      deal.tasks,
      (task) => (isCard(task?.card) || typeof task?.id === "string") && typeof (task.token ?? "") === "string",
    ) &&
    Array.isArray(deal.played) &&
    isSeat(game.me) &&
    (game.dummy === null || isSeat(game.dummy));
  if (!whole) throw new Refusal(say("app.saved.not-whole"));
  return game;
}

/** Reading the store throws where the browser's settings forbid it. */
function store() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

/**
 * Throws if the game is there but cannot be opened, and leaves it as it is.
 * @param {string} id
 * @returns {Saved | undefined}
 */
export function load(id) {
  const text = store()?.getItem(PREFIX + id);
  if (unstored.has(id) || !text) return unstored.get(id);
  let saved;
  try {
    saved = JSON.parse(text);
  } catch {
    // It is refused below, in a player's words.
  }
  checkedGame(saved?.game);
  return saved;
}

/**
 * Whether it is safely stored.
 * @param {string} id
 * @param {Saved} saved
 */
export function save(id, saved) {
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(saved));
  } catch {
    unstored.set(id, saved);
    return false;
  }
  unstored.delete(id);
  return true;
}

/**
 * Gives its id. A game that is here already is not kept twice.
 * @param {Game} game
 */
export function keep(game) {
  const text = JSON.stringify(game);
  const twin = savedGames().find(({ saved }) => saved && JSON.stringify(saved.game) === text);
  const id = twin?.id ?? crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  save(id, { view: "", place: null, rescue: null, ...twin?.saved, game, changed: Date.now() });
  return id;
}

/** @param {string} id */
export function forget(id) {
  unstored.delete(id);
  store()?.removeItem(PREFIX + id);
}

/**
 * The latest first. One that cannot be opened has no `saved`.
 * @returns {{ id: string, saved?: Saved }[]}
 */
export function savedGames() {
  const ids = Object.keys(store() ?? {}).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  const games = [...new Set([...ids, ...unstored.keys()])].map((id) => {
    try {
      return { id, saved: load(id) };
    } catch {
      return { id };
    }
  });
  return games.sort((a, b) => (b.saved?.changed ?? 0) - (a.saved?.changed ?? 0));
}

/** @param {(id: string) => void} listener Told of each game that another tab has changed. */
export function watchOtherTabs(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener(key.slice(PREFIX.length)));
}
