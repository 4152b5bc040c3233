// The tasks and tokens that follow from what was tapped, for the mission and the players as they are now.
/** @import { Game, Player, Task } from "./types.js" */
/** @import { Words } from "../../web/records.js" */
import { icon, say } from "../../web/words.js";
import { boxOf, pageOf, seatingOf, taskCard } from "./catalogue.js";
import { seated, seatOf } from "./crew.js";

/** @param {Task} task */
export const isPicked = (task) => Boolean(task.card ?? task.id);

/**
 * A mission with a number of tasks has a row for each, perhaps a gap.
 * @param {Game} game
 * @returns {Task[]}
 */
export function tasksOf(game) {
  const [page, box, { deck }] = [pageOf(game), boxOf(game), seatingOf(game)];
  const fits = (/** @type {Task} */ { card, id }) =>
    box.task_cards.length ? taskCard(game, id) : deck.includes(card ?? "");
  let tasks = game.tasks.map((task) => (fits(task) || !isPicked(task) ? task : { owner: null }));
  if (page.task_ids.length) {
    const kept = tasks.filter(({ id }) => page.task_ids.includes(id ?? ""));
    tasks = kept.length === page.tasks ? kept : page.task_ids.map((id) => ({ id, owner: null }));
  }
  const rows = page.tasks === null ? tasks.filter(isPicked) : Array.from(Array(page.tasks), (_, n) => tasks[n]);
  return rows.map((task) => ({ ...task, owner: seatOf(game, task?.owner) === null ? null : task.owner }));
}

/**
 * The tasks of `game`, to be changed in place. Those that the mission leaves out stay behind them.
 * @param {Game} game
 */
export function rowsToEdit(game) {
  const { tasks, task_ids: ids } = pageOf(game);
  game.tasks = [...tasksOf(game), ...(tasks === null || ids.length ? [] : game.tasks.slice(tasks))];
  return game.tasks;
}

/** By task. A mission's tokens lie in the order drawn, until one is moved. @param {Game} game */
export function tokensOf(game) {
  const page = pageOf(game);
  const tokens = game.tokens ?? (page.number ? page.tokens : []);
  return tasksOf(game).map((_, n) => tokens[n] ?? null);
}

/**
 * A row of a counted mission stays, with its token and its owner.
 * @type {(game: Game, number: number) => void}
 */
export function removeTask(game, number) {
  const rows = rowsToEdit(game);
  if (pageOf(game).tasks !== null) {
    rows[number] = { owner: rows[number].owner, was: rows[number].card };
    // Tokens were moved for the sake of the cards, and new ones are tapped in the order drawn.
    if (!tasksOf(game).some(isPicked)) Object.assign(game, { tokens: null, change: null });
    return;
  }
  rows.splice(number, 1);
  game.tokens?.splice(number, 1);
  const made = game.handover !== "open" && game.handover;
  if (made && made.task !== null && made.task >= number) made.task = made.task === number ? null : made.task - 1;
}

/**
 * A card that comes back to another gap brings its owner along. A new one gets the owner of the
 * card that it replaces, unless it could replace any of several.
 * @type {(game: Game, number: number, card: string) => void}
 */
export function fillGap(game, number, card) {
  const rows = rowsToEdit(game);
  const former = rows.findIndex((task) => task.was === card);
  const gaps = rows.filter((task) => task.was);
  if (former < 0 && gaps.length > 1 && !oneTaker(game)) {
    for (const gap of gaps) Object.assign(gap, { owner: null, was: undefined });
  } else if (former >= 0) {
    [rows[number], rows[former]] = [rows[former], rows[number]];
    const made = game.handover !== "open" && game.handover;
    if (made && (made.task === number || made.task === former)) made.task = number + former - made.task;
  }
  rows[number] = { card, owner: rows[number]?.owner ?? null };
}

/** Where one player takes all tasks, they go together, unless a file has them apart. @param {Game} game */
export const oneTaker = (game) => pageOf(game).one_taker && new Set(tasksOf(game).map((task) => task.owner)).size <= 1;

/** A gap that needs no card yet, for one who wants advice. @type {(game: Game, task: Task) => boolean} */
export const liesFaceDown = (game, task) =>
  !isPicked(task) && task.owner === null && pageOf(game).face_down && game.aim === "advise" && !game.events.length;

/** @type {(game: Game, number: number, owner: Player | null) => void} */
export function giveTask(game, number, owner) {
  const [together, { length }] = [oneTaker(game), tasksOf(game)];
  rowsToEdit(game).forEach((task, n) => (n === number || (together && n < length)) && (task.owner = owner));
}

/** @param {Game} game */
export const mayHandOver = (game) => pageOf(game).handover && game.players === 5 && tasksOf(game).length > 0;

/** @param {Game} game */
export const isTimed = (game) => game.timed && pageOf(game).timed_difficulty !== null;

/** @type {(game: Game, id: string | undefined) => number} */
export const difficultyOf = (game, id) => taskCard(game, id)?.difficulty[seated(game).length] ?? 0;

/** The difficulty of the tasks, and the mission's. @param {Game} game */
export function tallyOf(game) {
  const page = pageOf(game);
  const total = tasksOf(game).reduce((sum, task) => sum + difficultyOf(game, task.id), 0);
  return { total, wanted: (isTimed(game) && page.timed_difficulty) || page.difficulty };
}

/**
 * What a player calls it, so that it is not taken for its card.
 * @type {(game: Game, task: Pick<Task, "card" | "id">) => Words}
 */
export const taskName = (game, { card, id }) =>
  card ? say("name.task", { card: icon(card) }) : say("name.task-card", { words: taskCard(game, id)?.text ?? [] });
