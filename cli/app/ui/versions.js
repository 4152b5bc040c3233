// Makes a game: a blank one, or from one of any version that was stored or sent.
/** @import { Aim, DealGame, Event, Game } from "./types.js" */
import { say } from "../../web/words.js";
import { boxOf, catalogue } from "./catalogue.js";
import { DUMMY, seated, usualName } from "./crew.js";
import { Refusal } from "./refusal.js";

const VERSION = 2;

/** The app deals these, and nothing is entered. @param {Aim} aim */
export const isPractice = (aim) => aim === "puzzle" || aim === "seat";

/**
 * An empty table, with the people and the mission of the game `before`.
 * @param {Aim} aim
 * @param {Game} [before]
 * @returns {Game}
 */
export function blankGame(aim, before) {
  const usual = { box: catalogue.boxes[0].name, mission: 1, players: 4, challenge: false, names: [], me: 0, dummy: 2 };
  const { box, mission, players, challenge, names, me, dummy } = before ?? usual;
  return {
    version: VERSION,
    aim,
    box,
    mission: mission ?? (aim === "seat" ? 1 : null),
    players,
    challenge,
    names: isPractice(aim) ? [] : [...names],
    me,
    dummy: isPractice(aim) ? usual.dummy : dummy,
    long: null,
    dealt: [],
    buried: false,
    timed: false,
    terrain: null,
    tasks: [],
    tokens: null,
    change: null,
    roles: [],
    passers: [],
    handover: null,
    signal: null,
    passed: {},
    events: [],
    result: null,
    seating: null,
    given: {},
  };
}

/** @type {(list: any, fits: (item: any) => unknown) => boolean} */
const all = (list, fits) => Array.isArray(list) && list.length <= 1000 && list.every(fits);
/** @type {(fits: (value: any) => unknown) => (value: any) => unknown} */
const maybe = (fits) => (value) => value === undefined || value === null || fits(value);
/** @type {(...words: unknown[]) => (value: any) => boolean} */
const oneOf =
  (...words) =>
  (value) =>
    words.includes(value);
/** @type {(shape: Record<string, (value: any) => unknown>) => (value: any) => boolean} */
const having = (shape) => (value) => isObject(value) && Object.keys(shape).every((key) => shape[key](value[key]));
/** @type {(fits: (value: any) => unknown) => (value: any) => boolean} */
const listOf = (fits) => (list) => all(list, fits);
const isObject = (/** @type {any} */ value) => value?.constructor === Object;
const isText = (/** @type {any} */ value) => typeof value === "string";
const isCard = (/** @type {any} */ code) => isText(code) && /^([PBGY][1-9]|R[1-4]|\?)$/.test(code);
const isCount = (/** @type {any} */ value) => Number.isInteger(value) && value >= 0 && value < 100;
const [isPlayer, isFlag] = [oneOf(0, 1, 2, 3, 4, DUMMY), oneOf(true, false)];
const isAim = oneOf("solve", "review", "advise", "puzzle", "seat");
const [isMark, isTerrain] = [maybe(oneOf("highest", "lowest", "only")), maybe(oneOf(1, 2, 3, 4, 5, 6, 7, 8, 9))];
const isTask = having({ card: maybe(isCard), id: maybe(isText), owner: maybe(isPlayer), prediction: maybe(isCount) });
const EVENTS = [
  having({ play: isCard }),
  having({ pile: listOf(isCard), seat: isPlayer }),
  having({ show: isCard, seat: isPlayer, mark: isMark }),
  having({ drawn: isCard, seat: isPlayer, after: isCount }),
  having({ turned: isCard, under: isCard, after: isCount }),
  having({ lacks: listOf(isCard), seat: isPlayer, after: isCount }),
];

// Python checks the rules. This checks what the screens read.
const isGame = having({
  version: oneOf(VERSION),
  aim: isAim,
  players: oneOf(2, 3, 4, 5),
  challenge: isFlag,
  timed: isFlag,
  buried: isFlag,
  names: listOf(maybe(isText)),
  me: isPlayer,
  dummy: oneOf(0, 1, 2),
  long: maybe(isPlayer),
  terrain: isTerrain,
  tasks: listOf(isTask),
  tokens: maybe(listOf(maybe(isText))),
  change: maybe(isText),
  given: isObject,
  roles: listOf(maybe(isPlayer)),
  passers: listOf(isPlayer),
  signal: maybe(oneOf("open", "left", "right")),
  box: (name) => catalogue.boxes.some((box) => box.name === name),
  mission: maybe(isCount),
  dealt: listOf((claim) => Array.isArray(claim) && isCard(claim[0]) && isText(claim[1]) && isCount(claim[2])),
  handover: maybe((made) => made === "open" || having({ task: maybe(isCount), to: maybe(isPlayer) })(made)),
  passed: (cards) => isObject(cards) && all(Object.values(cards), isCard),
  events: listOf((event) => EVENTS.some((fits) => fits(event))),
  result: maybe(oneOf("won", "lost", "uncounted")),
  puzzle: maybe(having({ grade: oneOf("easy", "medium", "hard"), seed: Number.isInteger, start: isCount })),
  sitting: maybe(having({ seed: Number.isInteger, choices: listOf(Array.isArray) })),
  seating: maybe(having({ deck: listOf(isCard), size: isCount, long: isFlag, columns: isCount, alone: isCount })),
});

/**
 * Throws a Refusal unless `stored` is a game of some version.
 * @param {any} stored
 * @returns {Game}
 */
export function gameFrom(stored) {
  if (stored?.version > VERSION) throw new Refusal(say("app.saved.too-new"));
  let game = stored;
  try {
    if (stored?.version === 1) game = fromDeal(stored);
  } catch {
    // What is not shaped like a deal is refused below.
  }
  if (!isGame(game)) throw new Refusal(say("app.saved.not-whole"));
  return game;
}

/** @type {(game: DealGame) => Game} */
function fromDeal({ aim, me, terrain, dummy, deal }) {
  const { game: box, mission, names, deck, hands, covers, tasks, tokens, roles, distress, handover, ...rest } = deal;
  const { timed, played, communications, draws, lacks, ...given } = rest;
  if (names.length !== hands.length) throw new RangeError();
  const game = { ...blankGame(aim), box, mission, terrain, given, timed: Boolean(timed), change: tokens ?? null };
  Object.assign(game, { players: hands.length - Number(dummy !== null), dummy: dummy ?? game.dummy });
  const players = seated(game);
  players.forEach((player, seat) => (game.names[player] = names[seat] === usualName(game, player) ? "" : names[seat]));
  game.names = Array.from(game.names, (name) => name ?? "");
  game.me = players[me];
  const turned = dealOut(game, deck, hands, covers);

  game.tasks = tasks.map((/** @type {any} */ { card, id, owner, prediction }) => ({
    ...(card ? { card } : { id }),
    ...(prediction !== undefined && { prediction }),
    owner: players[owner] ?? null,
  }));
  game.tokens = tokensFrom(game, tasks);
  game.roles = (roles ?? []).map((/** @type {number} */ seat) => players[seat]);
  if (handover === true) game.handover = "open";
  else if (handover) {
    game.handover = { task: handover.task, to: game.tasks[handover.task].owner };
    game.tasks[handover.task].owner = players[handover.from];
  }
  game.signal = distress === true ? "open" : (distress?.direction ?? null);
  game.passed = Object.fromEntries(
    distress?.cards ? players.map((player, seat) => [player, distress.cards[seat]]) : [],
  );

  const dated = (lacks ?? []).filter((/** @type {any} */ lack) => lack.after);
  if (lacks?.length > dated.length) game.given.lacks = lacks.filter((/** @type {any} */ lack) => !lack.after);
  game.events = eventsFrom(players, played, communications ?? [], draws ?? [], dated, turned);
  return game;
}

/**
 * Gives the columns whose lower card the dummy was not dealt, since it came in mission 12's draw.
 * @type {(game: Game, deck: string[], hands: string[][], covers: Record<string, string>) => [string, string][]}
 */
function dealOut(game, deck, hands, covers) {
  const players = seated(game);
  const [own = []] = hands.filter((_, seat) => players[seat] === DUMMY);
  const sizes = hands.filter((hand) => hand !== own).map((hand) => hand.length);
  const [size, columns] = [Math.min(...sizes), Object.keys(covers).length];
  const long = Math.max(...sizes) > size;
  const usual = boxOf(game).seatings.find((each) => each.players === game.players && `${each.deck}` === `${deck}`);
  game.challenge = usual?.challenge ?? false;
  game.long = long ? sizes.indexOf(size + 1) : null;
  if (!usual)
    game.seating = {
      players: game.players,
      challenge: false,
      deck,
      size,
      long,
      columns,
      alone: own.length - 2 * columns,
    };
  const inColumns = Object.entries(covers).flat();
  hands.forEach((hand, seat) => {
    const cards = hand.filter((card) => card !== "?" && !(hand === own && inColumns.includes(card)));
    cards.forEach((card, cell) => game.dealt.push([card, `${players[seat]}`, cell]));
  });
  Object.entries(covers).forEach(([top, under], cell) => {
    game.dealt.push([top, "up", cell]);
    if (under !== "?" && own.includes(under)) game.dealt.push([under, "down", cell]);
  });
  return Object.entries(covers).filter(([, under]) => under !== "?" && !own.includes(under));
}

/**
 * Null if they lie as the mission lays them. Those of tasks not yet entered go to the rows after.
 * @type {(game: Game, tasks: { token?: string | null }[]) => (string | null)[] | null}
 */
function tokensFrom(game, tasks) {
  const usual = game.mission ? (boxOf(game).pages[game.mission]?.tokens ?? []) : [];
  const tokens = tasks.map((task) => task.token ?? null);
  if (tokens.every((token, n) => token === (usual[n] ?? null))) return null;
  return [...tokens, ...usual.filter((token) => !tokens.includes(token))];
}

/** @type {(players: number[], played: any[], shown: any[], draws: string[], lacks: any[], turned: [string, string][]) => Event[]} */
function eventsFrom(players, played, shown, draws, lacks, turned) {
  /** @type {Event[]} */
  const moves = [];
  const [waiting, seats] = [[...shown].sort((a, b) => a.trick - b.trick), players.length];
  let fallen = 0;
  for (const entry of [...played, null]) {
    while (waiting.length && (entry === null || (waiting[0].trick - 1) * seats <= fallen)) {
      const { card, seat, mark } = waiting.shift();
      moves.push({ show: card, seat: players[seat], mark: mark ?? null });
    }
    if (entry !== null) moves.push(entry.cards ? { pile: entry.cards, seat: players[entry.winner] } : { play: entry });
    fallen += entry === null ? 0 : (entry.cards?.length ?? 1);
  }
  const after = fallen < seats ? 0 : seats;
  return [
    ...draws.map((drawn, seat) => ({ drawn, seat: players[seat], after })),
    ...turned.map(([under, card]) => ({ turned: card, under, after })),
    ...moves,
    ...lacks.map((lack) => ({ lacks: lack.cards, seat: players[lack.seat], after: lack.after })),
  ];
}
