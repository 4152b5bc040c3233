// The games on this device, each under a key of its own, so that two tabs do not overwrite each other.
/** @import { Game, Saved } from "./types.js" */
import { say } from "../../web/words.js";
import { Refusal } from "./refusal.js";
import { gameFrom } from "./versions.js";

const [GAME, UNDO] = ["crew:game:", "crew:undo:"];
export const BIN_DAYS = 30;
const UNDOABLE_GAMES = 10;

/** @type {Map<string, string>} What the browser would not store lasts until the page closes. */
const unstored = new Map();

/** @type {Map<string, { text: string, saved: Saved }>} Some screens read every game at each keystroke. */
const loaded = new Map();

/** Reading the store throws where the browser's settings forbid it. */
function store() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

/** @param {string} key */
const read = (key) => unstored.get(key) ?? store()?.getItem(key) ?? null;

/** Whether it is safely stored. @type {(key: string, text: string) => boolean} */
function write(key, text) {
  try {
    localStorage.setItem(key, text);
  } catch {
    unstored.set(key, text);
    return false;
  }
  unstored.delete(key);
  return true;
}

/** @param {string} key */
function remove(key) {
  unstored.delete(key);
  store()?.removeItem(key);
}

/** @param {string | null} text */
function parsed(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return null;
  }
}

/** @type {(stored: any) => Saved} */
function savedFrom(stored) {
  const game = gameFrom(stored?.game);
  if (stored.game.version > 1) return { ...stored, game, trial: stored.trial && gameFrom(stored.trial) };
  const { changed, screen, view, rescue, place } = stored;
  const trial = stored.game.trial && gameFrom({ ...stored.game, aim: "puzzle", deal: stored.game.trial });
  const answer = ["answer", view || "-", ...(typeof rescue === "number" ? [rescue] : [])].join("/");
  return { game, changed, trial, place, screen: screen === "answer" ? answer : screen };
}

/**
 * Throws if the game is there but cannot be opened, and leaves it as it is.
 * @param {string} id
 */
export function load(id) {
  const text = read(GAME + id);
  if (!text) return undefined;
  if (loaded.get(id)?.text !== text) loaded.set(id, { text, saved: savedFrom(parsed(text)) });
  return loaded.get(id)?.saved;
}

/** @type {(id: string, saved: Saved) => boolean} */
export const save = (id, saved) => write(GAME + id, JSON.stringify(saved));

/** @type {(id: string) => any[]} */
export const loadPast = (id) => [parsed(read(UNDO + id)) ?? []].flat();

/** @type {(id: string, past: unknown[]) => unknown} */
export const savePast = (id, past) => write(UNDO + id, JSON.stringify(past));

/** @param {string} id */
export const forget = (id) => [GAME, UNDO].forEach((prefix) => remove(prefix + id));

const ids = () =>
  [...new Set([...Object.keys(store() ?? {}), ...unstored.keys()])].flatMap((key) =>
    key.startsWith(GAME) ? key.slice(GAME.length) : [],
  );

export const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
const freshId = () => freshSeed().toString(36);

/**
 * The latest first. One that cannot be opened has no `saved`.
 * @returns {{ id: string, saved?: Saved }[]}
 */
export function savedGames() {
  const games = ids().map((id) => {
    try {
      return { id, saved: load(id) };
    } catch {
      return { id };
    }
  });
  return games.sort((a, b) => (b.saved?.changed ?? 0) - (a.saved?.changed ?? 0));
}

/** Nothing but the people and the mission. @param {Game} game */
export const isBlank = (game) =>
  !(game.dealt.length || game.tasks.length || game.events.length || game.result || game.sitting);

/**
 * Gives its id. A game that is here already is not kept twice.
 * @param {Game} game
 * @param {string} [after]
 */
export function keep(game, after) {
  const [text, games] = [JSON.stringify(game), savedGames()];
  const twin = games.find(({ saved }) => saved && !isBlank(game) && JSON.stringify(saved.game) === text);
  const id = twin?.id ?? freshId();
  // Room is made here, since the store is small.
  games.forEach(({ id: other, saved }, age) => {
    const undoable = age < UNDOABLE_GAMES && read(UNDO + other);
    const expired = Date.now() - (saved?.deleted ?? Infinity) > BIN_DAYS * 864e5;
    if (!undoable) remove(UNDO + other);
    if (expired || (saved && isBlank(saved.game) && age >= UNDOABLE_GAMES)) forget(other);
  });
  save(id, { ...twin?.saved, game, changed: twin?.saved?.changed ?? Date.now(), deleted: undefined, after });
  return id;
}

/**
 * For a link, which may be to an earlier state of a game that is here. That is no further attempt.
 * @param {Game} game
 */
export function keepSent(game) {
  /** @type {(part: (each: Game) => unknown) => ReturnType<typeof savedGames>[0] | undefined} */
  const alike = (part) =>
    savedGames().find(
      ({ saved }) => saved && !saved.deleted && JSON.stringify(part(saved.game)) === JSON.stringify(part(game)),
    );
  if (!game.dealt.length && !game.tasks.length) return keep(game);
  const dealt = alike(({ box, mission, dealt: cards, tasks }) => [
    box,
    mission,
    cards.map(String).sort(),
    tasks.length,
  ]);
  return alike((each) => ({ ...each, result: null }))?.id ?? keep(dealt ? { ...game, result: "uncounted" } : game);
}

/** All games as one file, with those that this version cannot open. */
export function allGames() {
  const games = ids().map((id) => [id, parsed(read(GAME + id))]);
  return JSON.stringify({ crew: "games", games: Object.fromEntries(games) });
}

/**
 * Adds the games of such a file, and overwrites none. Gives their number, or null if it is another file.
 * @param {string} text
 */
export function takeIn(text) {
  const file = parsed(text);
  if (file?.crew !== "games") return null;
  const entries = Object.entries(file.games ?? {});
  /** @param {any} stored */
  const likeness = (stored) => {
    try {
      const { game, changed } = savedFrom(stored);
      return JSON.stringify([game, changed]);
    } catch {
      return JSON.stringify(stored);
    }
  };
  const here = new Map(ids().map((id) => [likeness(parsed(read(GAME + id))), id]));
  let count = 0;
  for (const [, stored] of entries) {
    const twin = here.get(likeness(stored));
    // One that was deleted here since comes back.
    if (twin && (stored?.deleted || !parsed(read(GAME + twin))?.deleted)) continue;
    if (!write(GAME + (twin ?? freshId()), JSON.stringify(stored))) throw new Refusal(say("app.saved.not-stored"));
    count += Number(!stored?.deleted && !(stored?.game?.version === 2 && isBlank(stored.game)));
  }
  return count;
}

/** @param {(id: string) => void} listener Told of each game that another tab has changed. */
export function watchOtherTabs(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(GAME) && listener(key.slice(GAME.length)));
}
