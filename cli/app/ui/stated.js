// From what was tapped to the question: what is missing, the deal, and what it leaves open.
/** @import { Place } from "./hands.js" */
/** @import { Game, Screen, Stated } from "./types.js" */
/** @import { Words } from "../../web/records.js" */
import { joined, named, say } from "../../web/words.js";
import { pageOf, seatingOf, taskCard } from "./catalogue.js";
import { DUMMY, labelOf, namesOf, peopleOf, seated, seatOf, userOf } from "./crew.js";
import { fallenIn } from "./events.js";
import { holding, longIsOpen, placesOf, roomIn } from "./hands.js";
import { isPicked, isTimed, liesFaceDown, mayHandOver, tallyOf, taskName, tasksOf, tokensOf } from "./set-up.js";

/** @type {(game: Game, place: Place) => Words} */
export const placeName = (game, { player, kind }) =>
  say("app.cards.place", { player: named(labelOf(game, player)), kind });

/** @param {Game} game */
export const longQuestion = (game) => say("app.cards.who-has-more", { count: seatingOf(game).size + 1 });

/** @type {(game: Game, role: number) => Words} */
export const roleQuestion = (game, role) =>
  say("app.choices.role", { role: pageOf(game).roles > 1 ? ["first", "last"][role] : "" });

/** The announced card that nobody has, since it lies face down. @param {Game} game */
export function buriedCard(game) {
  const [card] = pageOf(game).announced[1] ?? [];
  return game.buried && game.players === 2 && card && !holding(placesOf(game), card) ? card : null;
}

/** The seats of the chosen players. @param {Game} game */
const rolesOf = (game) => Array.from(Array(pageOf(game).roles), (_, role) => seatOf(game, game.roles[role]));

/** @param {Game} game */
const handoverOf = (game) => (mayHandOver(game) ? game.handover : null);

/** @type {(game: Game) => Words | undefined} */
function gapInCards(game) {
  const [places, { deck }] = [placesOf(game), seatingOf(game)];
  const short = places.filter((place) => roomIn(place) > place.rest.length);
  const over = places.find((place) => roomIn(place) < 0);
  if (game.aim === "solve" && !game.dealt.length) return say("app.gap.cards");
  if (longIsOpen(game)) return longQuestion(game);
  if (over) return say("app.gap.too-many", { place: placeName(game, over), count: over.cards.length, size: over.size });
  if (short.some((place) => place.player === userOf(game))) return say("app.gap.own-cards");
  if (short.some((place) => place.kind === "up")) return say("app.gap.face-up", { dummy: named(labelOf(game, DUMMY)) });
  const told = (/** @type {string} */ card) =>
    card === "R4" ? "leader" in game.given : "lacks" in game.given || card === buriedCard(game);
  return pageOf(game).announced.find(([card]) => deck.includes(card) && !holding(places, card) && !told(card))?.[1];
}

/** @type {(game: Game) => Words | undefined} */
function gapInSetUp(game) {
  const [page, tasks, roles, made] = [pageOf(game), tasksOf(game), rolesOf(game), handoverOf(game)];
  const count = tasks.filter((task) => !isPicked(task) && !liesFaceDown(game, task)).length;
  if (count || (page.tasks === null && !tasks.length && !game.given.objectives)) return say("app.gap.tasks", { count });
  if (roles.includes(null) && roles.some((seat) => seat !== null)) return roleQuestion(game, roles.indexOf(null));
  // With advice, Python asks for them, and helps to pick them.
  if (game.players === 2 && game.signal && game.signal !== "open" && (game.aim !== "advise" || game.events.length)) {
    const giver = seated(game).at((game.dummy + (game.signal === "left" ? -1 : 1)) % 3) ?? 0;
    const unsaid = [DUMMY, giver].some((player) => (game.passed[player] ?? "?") === "?");
    if (unsaid) return say("app.gap.passed", { dummy: named(labelOf(game, DUMMY)) });
  }
  if (!made || made === "open") return undefined;
  const task = tasks[made.task ?? -1];
  if (!task || made.to === null) return say("app.gap.handover");
  if (task.owner !== made.to) return undefined;
  return say("app.gap.handover-self", { player: named(labelOf(game, made.to)), task: taskName(game, task) });
}

/**
 * What keeps the game from being a deal yet.
 * @param {Game} game
 * @returns {{ screen: Screen, text: Words } | null}
 */
export function gapOf(game) {
  if (game.aim === "puzzle" && !game.dealt.length) return { screen: "play", text: say("app.gap.puzzle") };
  if (game.aim === "seat" && !game.dealt.length) return { screen: "play", text: say("app.gap.seat") };
  const inCards = gapInCards(game);
  const text = inCards ?? gapInSetUp(game);
  return text ? { screen: inCards ? "cards" : "tasks", text } : null;
}

/** @param {Game} game */
function cardsDealt(game) {
  const places = placesOf(game);
  const row = (/** @type {string} */ name) => places.find((place) => place.name === name)?.cells ?? [];
  const hands = seated(game).map((player) =>
    places
      .filter((place) => place.player === player)
      .flatMap((place) => [...place.cards, ...place.rest, ...Array(roomIn(place) - place.rest.length).fill("?")]),
  );
  const covers = Object.fromEntries(row("up").map((top, n) => [top, row("down")[n] ?? "?"]));
  const buried = buriedCard(game);
  const lacks = peopleOf(game).map((player) => ({ seat: seatOf(game, player), cards: [buried] }));
  return { deck: seatingOf(game).deck, hands, covers, ...(buried && { lacks }) };
}

/** @param {Game} game */
function setUp(game) {
  const [page, tokens, roles, made] = [pageOf(game), tokensOf(game), rolesOf(game), handoverOf(game)];
  const tasks = tasksOf(game).map(({ card, id, owner, prediction }, n) => ({
    ...(id ? { id } : { card: card ?? "?", token: tokens[n] }),
    ...(typeof prediction === "number" && taskCard(game, id)?.predicts && { prediction }),
    owner: seatOf(game, owner),
  }));
  const handed = made && made !== "open" && { task: made.task ?? 0, from: tasks[made.task ?? 0].owner };
  // Without its giver it stays unowned, and Python asks for that.
  if (handed && handed.from !== null) tasks[handed.task].owner = seatOf(game, made.to);
  const cards = seated(game).map((player) => game.passed[player] ?? "?");
  return {
    tasks,
    ...(isTimed(game) && { timed: true }),
    ...(page.token_change && game.change && { tokens: game.change }),
    ...(roles.length && !roles.includes(null) && { roles }),
    ...(made && { handover: handed ? { ...handed, from: handed.from ?? 0 } : true }),
    ...(game.signal && { distress: game.signal === "open" || { direction: game.signal, cards } }),
  };
}

/**
 * Null while it has a gap.
 * @param {Game} game
 * @returns {Stated | null}
 */
export function statedOf(game) {
  if (gapOf(game)) return null;
  const seat = (/** @type {number} */ player) => seatOf(game, player) ?? [];
  const { box, mission } = game;
  return {
    aim: game.aim,
    me: seatOf(game, userOf(game)) ?? 0,
    dummy: seatOf(game, DUMMY),
    terrain: pageOf(game).terrain ? game.terrain : null,
    passers: game.passers.flatMap(seat),
    deal: { ...game.given, game: box, mission, names: namesOf(game), ...cardsDealt(game), ...setUp(game) },
    events: game.events.map((each) =>
      each.seat === undefined ? each : { ...each, seat: seatOf(game, each.seat) ?? 0 },
    ),
  };
}

/**
 * What is open or unknown changes the question, so it is said before the answer.
 * @param {Game} game without a gap
 */
export function openIn(game) {
  const [page, tasks, { events }] = [pageOf(game), tasksOf(game), game];
  const begun = fallenIn(events).length > 0;
  const thing = (/** @type {unknown} */ is, /** @type {string} */ what) =>
    Boolean(is) && say("app.open.thing", { what });
  const unowned = tasks.filter((task) => task.owner === null);
  const blanks = [
    unowned.length > 0 && say("app.open.owners", { count: unowned.length, task: taskName(game, unowned[0]) }),
    thing(
      tasks.some((task) => taskCard(game, task.id)?.predicts && typeof task.prediction !== "number"),
      "prediction",
    ),
  ];
  const unspent = page.token_change && !["changed", "unknown"].includes(game.change ?? "");
  const choices = begun
    ? []
    : [
        thing(unspent && unowned.length === tasks.length, "tokens"),
        thing(!tasks.length && rolesOf(game).includes(null), "role"),
        ...blanks,
        thing(handoverOf(game) === "open" || (mayHandOver(game) && page.number && unowned.length), "handover"),
        thing(game.signal === "open", "signal"),
      ];
  const places = placesOf(game);
  const known = new Set([...places.flatMap((place) => [...place.cards, ...place.rest]), ...fallenIn(events)]);
  for (const event of events) known.add(event.turned ?? event.show ?? "");
  const count = seatingOf(game).deck.filter((card) => !known.has(card)).length;
  const passing = game.signal && game.signal !== "open";
  const unknown = [
    count > 0 && say("app.open.cards", { count }),
    ...(begun ? blanks : []),
    thing(page.token_change && !game.change && (begun || unowned.length < tasks.length), "tokens"),
    thing(passing && seated(game).some((player) => (game.passed[player] ?? "?") === "?"), "passed"),
    thing(count > 0 && events.some((event) => event.pile), "piles"),
  ];
  const tally = tallyOf(game);
  return joined("space", [
    choices.some(Boolean) && say("app.open.choices", { things: joined("and", choices) }),
    unknown.some(Boolean) && say("app.open.unknown", { things: joined("and", unknown) }),
    tally.wanted > 0 && tally.total !== tally.wanted && say("app.open.difficulty", tally),
  ]);
}
