// The screen for the game, the players and the mission.
/** @import { Game, Player } from "./types.js" */
/** @import { Page } from "../../web/records.js" */
/** @typedef {Partial<Pick<Game, (typeof TABLE)[number]>>} Table */
import { keyed } from "../../web/patch.js";
import { make } from "../../web/pieces.js";
import { joined, named, say, words } from "../../web/words.js";
import { boxOf, catalogue, pageOf, seatingOf } from "./catalogue.js";
import { DUMMY, labelOf, peopleOf, seated, userOf, usualName, worded } from "./crew.js";
import { evening } from "./evening.js";
import { placesOf } from "./hands.js";
import { attemptNumber } from "./logbook.js";
import { toast } from "./notices.js";
import { forget, isBlank, keep, load } from "./saved.js";
import { Session } from "./session.js";
import { isPicked, tasksOf } from "./set-up.js";
import { gapOf } from "./stated.js";
import { blankGame } from "./versions.js";
import { body, button, dock, field, link, note, notice, onward, pills, title } from "./widgets.js";

const MOST_NAME = 40;
const TABLE = /** @type {const} */ (["box", "mission", "players", "challenge"]);

/** @param {Game} game */
const entered = (game) => ({
  cards: placesOf(game).flatMap((place) => place.cards).length,
  tasks: pageOf(game).task_ids.length ? 0 : tasksOf(game).filter(isPicked).length,
  tokens: Number(Boolean(game.tokens)),
  tricks: game.events.length,
});

/**
 * What no longer counts is on other screens, so it is named.
 * @type {(session: Session, table: Table) => void}
 */
function correct(session, table) {
  const before = session.game;
  session.edit((game) => {
    const dealing = "players" in table || "challenge" in table;
    if (dealing) Object.assign(game, { events: [], seating: null, given: {} });
    if ("mission" in table) game.tokens = null;
    return { ...game, ...table };
  });
  const left = Object.values(entered(session.game));
  const lost = Object.entries(entered(before)).map(
    ([what, had], n) => had > left[n] && say("app.mission.entered", { what, count: had - left[n] }),
  );
  if (!lost.some(Boolean)) return;
  const undo = { label: words("app.undo"), run: () => session.undo() };
  toast(words("app.mission.set-aside", { things: joined("and", lost) }), undo);
}

/**
 * Once a game is entered, another mission or table is another game.
 * @type {(session: Session, table: Table) => void}
 */
function change(session, table) {
  const { game } = session;
  if (Object.entries(table).every(([key, value]) => Reflect.get(game, key) === value)) return;
  if (gapOf(game) && !game.events.length && !game.result && !game.sitting) return correct(session, table);
  const next = { ...blankGame(game.aim, game), ...table };
  location.hash = `#/${keep(next, game.aim === "seat" ? undefined : session.id)}/mission`;
}

/** Until something is entered in it, a new game may have been meant as a correction. @param {Session} session */
function newGameNotice({ id, saved, game }) {
  const before = saved.after && isBlank(game) ? load(saved.after) : undefined;
  if (!saved.after || !before) return null;
  const older = Session.of(saved.after, before);
  const run = () => {
    forget(id);
    location.replace(older.href("mission"));
    const changed = TABLE.filter((key) => game[key] !== before.game[key]);
    correct(older, Object.fromEntries(changed.map((key) => [key, game[key]])));
  };
  const kept = words("app.evening.kept", { mission: before.game.mission ?? 0 });
  return notice(kept, button("correct", "lined", run, words("app.mission.correct")));
}

/** @type {(session: Session, player: Player) => HTMLElement} */
function nameField(session, player) {
  const { game } = session;
  const placeholder = player === userOf(game) ? words("app.you") : usualName(game, player);
  const input = Object.assign(document.createElement("input"), {
    placeholder,
    maxLength: MOST_NAME,
    autocomplete: "off",
    ariaLabel: words("app.mission.name", { player: usualName(game, player) }),
    dir: "auto",
    value: game.names[player] ?? "",
  });
  input.oninput = ({ target }) => {
    const rename = (/** @type {Game} */ copy) => {
      copy.names[player] = /** @type {HTMLInputElement} */ (target).value;
      copy.names = Array.from(copy.names, (name) => name ?? "");
    };
    session.edit(rename, { typing: `name/${player}` });
  };
  return keyed(`name/${player}`, input);
}

/** @param {Session} session */
function dummySeat(session) {
  const { game } = session;
  const before = seated(game).at(game.dummy - 1);
  const options = peopleOf(game).map((player) => ({
    label: labelOf(game, player),
    chosen: player === before,
    run: () => player === before || session.edit((copy) => void (copy.dummy = player + 1)),
  }));
  return field(game, say("app.mission.dummy-after", { dummy: named(labelOf(game, DUMMY)) }), options);
}

/** @param {Session} session */
function crew(session) {
  const { game } = session;
  const { seatings } = boxOf(game);
  const counts = [...new Set(seatings.map((each) => each.players))].map((players) => ({
    label: String(players),
    chosen: players === game.players,
    run: () => change(session, { players }),
  }));
  const decks = seatings
    .filter((each) => each.players === game.players)
    .map((each) => ({
      label: words("app.mission.deck", { challenge: each.challenge, count: each.deck.length }),
      chosen: each === seatingOf(game),
      run: () => change(session, { challenge: each.challenge }),
    }));
  const names = peopleOf(game).map((player) => nameField(session, player));
  const order = words("app.mission.names", { own: userOf(game) === 0 });
  const players = words("app.mission.players");
  return [
    make("div", "beside", make("h2", "", players), pills(session.game, players, counts, "segments")),
    game.aim !== "seat" && keyed("names", make("div", "field", make("h2", "", order), make("div", "names", names))),
    game.players === 2 && game.aim !== "seat" && dummySeat(session),
    game.players === 2 && note(worded(game, say("app.mission.dummy", { dummy: named(labelOf(game, DUMMY)) }))),
    decks.length > 1 && pills(session.game, words("app.mission.decks"), decks),
  ];
}

/** @param {Session} session */
function missions(session) {
  const [box, now] = [boxOf(session.game), pageOf(session.game)];
  const option = (/** @type {Page} */ page) => ({
    label: page.number ? String(page.number) : words("app.mission.own"),
    chosen: page === now,
    run: () => change(session, { mission: page.number }),
  });
  const [own, ...numbered] = box.pages;
  const later = numbered.slice(box.logbook);
  const name = words("app.mission.epilogue");
  const epilogue = make(
    "details",
    "",
    make("summary", "", name),
    pills(session.game, name, later.map(option), "numbers"),
  );
  return [
    make("h2", "", words("app.mission.numbers")),
    pills(
      session.game,
      words("app.mission.numbers"),
      [...numbered.slice(0, box.logbook), ...(session.game.aim === "seat" ? [] : [own])].map(option),
      "numbers with-own",
    ),
    later.length > 0 && Object.assign(epilogue, { open: later.includes(now) }),
  ];
}

/** @param {Session} session */
function briefing({ id, game }) {
  const page = pageOf(game);
  const topics = page.topics.flatMap(([name, text]) => [
    make("dt", "", worded(game, name)),
    make("dd", "", worded(game, text)),
  ]);
  const counted = game.mission !== null && game.result !== "uncounted";
  return make(
    "section",
    "briefing",
    make(
      "div",
      "adding",
      make("h2", "", words("app.mission.briefing", { mission: page.number ?? 0 })),
      counted && link("#/logbook", "underlined", words("app.logbook.attempt", { count: attemptNumber(id, game) })),
    ),
    topics.length ? make("dl", "", topics) : make("p", "", worded(game, page.summary)),
  );
}

/** @param {Session} session */
export function missionScreen(session) {
  const { game } = session;
  const boxes = catalogue.boxes.map((box) => ({
    label: box.title,
    chosen: box === boxOf(game),
    run: () => box === boxOf(game) || change(session, { box: box.name, mission: 1 }),
  }));
  const dealt = game.aim === "seat";
  const question = gapOf(game) ? say("app.evening.unentered") : undefined;
  return [
    body(
      "two",
      make("header", "", title(words("app.mission.title"))),
      make(
        "div",
        "",
        pills(session.game, words("app.mission.game"), boxes, "segments"),
        crew(session),
        missions(session),
      ),
      make("div", "", briefing(session), !dealt && game.mission !== null && evening(session, question, !question)),
    ),
    dock(
      "slim",
      newGameNotice(session),
      note(worded(game, say("app.mission.chosen", { mission: game.mission ?? 0, summary: pageOf(game).summary }))),
      dealt
        ? onward(session, "play", isBlank(game) ? words("app.mission.deal") : words("app.step.play"))
        : onward(session, "cards", words("app.step.cards")),
    ),
  ];
}
