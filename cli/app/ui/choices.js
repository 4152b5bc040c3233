// What the table decides around the tasks, asked in the order in which it happens.
/** @import { Session } from "./session.js" */
/** @import { Game, Player } from "./types.js" */
/** @import { Option } from "./widgets.js" */
import { make } from "../../web/pieces.js";
import { named, say, words } from "../../web/words.js";
import { pageOf, seatingOf } from "./catalogue.js";
import { DUMMY, labelOf, seated, userOf } from "./crew.js";
import { holding, placesOf, roomIn } from "./hands.js";
import { isPicked, mayHandOver, taskName, tasksOf } from "./set-up.js";
import { roleQuestion } from "./stated.js";
import { cardPick, field, note, playerOptions } from "./widgets.js";

const TERRAINS = [1, 4, 7]; // the lowest rank of each kind

/**
 * @template {keyof Game} Key
 * @param {Session} session
 * @param {Key} key
 * @returns {(label: string, value: Game[Key], chosen?: boolean) => Option}
 */
const setting =
  (session, key) =>
  (label, value, chosen = session.game[key] === value) => ({
    label,
    chosen,
    run: () => chosen || session.edit((game) => void (game[key] = value)),
  });

/** Before the first card, a choice can be left to the answer or the advice. @param {Game} game */
const mayAsk = (game) => ["solve", "advise"].includes(game.aim) && !game.events.length;

/** @param {Game} game */
const asking = (game) => (game.aim === "advise" ? words("app.advise") : words("app.find-out"));

/** These decide which tasks are drawn. @param {Session} session */
export function beforeTheTasks(session) {
  const { game } = session;
  const [timed, terrain] = [setting(session, "timed"), setting(session, "terrain")];
  const rank = (/** @type {number | null} */ low) =>
    terrain(words("app.choices.terrain-rank", { rank: low ?? 0 }), low);
  return [
    pageOf(game).timed_difficulty !== null &&
      field(game, say("app.choices.clock"), [timed(words("app.no"), false), timed(words("app.yes"), true)]),
    pageOf(game).terrain &&
      game.aim !== "solve" &&
      field(game, say("app.choices.terrain"), [...TERRAINS, null].map(rank)),
  ];
}

/** @param {Session} session */
export function afterTheTasks(session) {
  const { game } = session;
  const change = setting(session, "change");
  const tokens = [change(words("app.no"), "unchanged"), change(words("app.yes"), "changed")];
  const roles = Array.from(Array(pageOf(game).roles), (_, role) => {
    const choose = (/** @type {Player | null} */ player) =>
      session.edit((copy) => void (copy.roles = [0, 1].map((n) => (n === role ? player : (copy.roles[n] ?? null)))));
    return field(game, roleQuestion(game, role), playerOptions(game, game.roles[role], choose));
  });
  return [
    pageOf(game).token_change && field(game, say("app.choices.tokens"), tokens, note(words("app.choices.tokens-note"))),
    ...roles,
    ...(mayHandOver(game) ? handover(session) : []),
    signal(session),
  ];
}

/** @param {Session} session */
function handover(session) {
  const { game } = session;
  const [set, made] = [setting(session, "handover"), game.handover !== "open" && game.handover];
  const ways = [set(words("app.no"), null), set(words("app.yes"), { task: null, to: null }, Boolean(made))];
  if (mayAsk(game) || game.handover === "open") ways.push(set(asking(game), "open"));
  if (!made) return [field(game, say("app.choices.handover"), ways)];
  const tasks = tasksOf(game).flatMap((task, number) =>
    isPicked(task) ? { ...set("", { ...made, task: number }, made.task === number), label: taskName(game, task) } : [],
  );
  const give = (/** @type {Player | null} */ to) => session.edit((copy) => void (copy.handover = { ...made, to }));
  return [
    field(game, say("app.choices.handover"), ways, note(words("app.choices.handover-note"))),
    field(game, say("app.choices.handed"), tasks),
    field(game, say("app.choices.handed-to"), playerOptions(game, made.to, give)),
  ];
}

/** The cards that `giver` may have passed to `taker`. @type {(game: Game, giver: Player, taker: Player) => string[]} */
function passable(game, giver, taker) {
  const places = placesOf(game);
  const unsure = places.some(
    (place) => place.player === giver && place.kind === "hand" && roomIn(place) > place.rest.length,
  );
  const cards = seatingOf(game).deck.filter((code) => {
    const place = holding(places, code);
    // In a review, it may have been entered among the cards that its taker had left.
    const may = place?.player === giver || (unsure && (!place || (game.aim === "review" && place.player === taker)));
    return may && code[0] !== "R" && place?.kind !== "down";
  });
  return [giver, taker].includes(DUMMY) ? cards : [...cards, "?"];
}

/** @param {Session} session */
function signal(session) {
  const { game } = session;
  const [set, players] = [setting(session, "signal"), seated(game)];
  const way = (/** @type {"left" | "right"} */ each) => set(words("app.choices.signal-way", { way: each }), each);
  const ways = [set(words("app.no"), null), way("left"), way("right")];
  if (mayAsk(game) || game.signal === "open") ways.push(set(asking(game), "open"));
  const step = { left: 1, right: players.length - 1, open: 0 }[game.signal ?? "open"];
  const passes = players.flatMap((giver, seat) => {
    const taker = players[(seat + step) % players.length];
    const seen = userOf(game) === null || [userOf(game), DUMMY].some((each) => each === giver || each === taker);
    if (!step || !(seen || game.passed[giver])) return [];
    const title = say("app.choices.passed", { giver: named(labelOf(game, giver)), taker: named(labelOf(game, taker)) });
    const take = (/** @type {string} */ code) => session.edit((copy) => void (copy.passed[giver] = code));
    return cardPick(game, title, game.passed[giver] ?? "?", passable(game, giver, taker), take);
  });
  return field(game, say("app.choices.signal"), ways, passes.length > 0 && make("div", "asides", passes));
}
