// The screen for the game, the players and the mission.
/** @import { Session } from "./session.js" */
/** @import { Game } from "./types.js" */
/** @import { Box, Page } from "../../web/records.js" */
import { make, shape } from "../../web/pieces.js";
import { joined, named, say, words } from "../../web/words.js";
import {
  blankGame,
  boxOf,
  catalogue,
  humansOf,
  keepOnlyTheDeal,
  labelOf,
  pageOf,
  playersOf,
  seatingOf,
  setMission,
  usualName,
  worded,
} from "./catalogue.js";
import { inquiryInto } from "./inquiry.js";
import { toast } from "./notices.js";
import { redraw } from "./redraw.js";
import { button, field, onward, pills, progressOf, title } from "./widgets.js";

const MOST_NAME = 40;
/** @type {import("./types.js").Question | null} */
let dealing = null;

/**
 * A change that may cost what was entered says so, since that is on other screens.
 * @param {Session} session
 * @param {(game: Game) => Game} change
 */
function reset(session, change) {
  session.inTurn(() => {
    const before = session.game;
    session.edit(change);
    session.slot = null;
    const entered = (/** @type {Game} */ game) => ({
      cards: game.deal.hands.flat().some((code) => code !== "?"),
      tasks: game.deal.tasks.length > pageOf(game).task_ids.length,
      owners: game.deal.tasks.some((task) => task.owner !== null),
      tricks: game.deal.played.length > 0,
    });
    const left = Object.values(entered(session.game));
    const lost = Object.entries(entered(before)).flatMap(([what, had], n) =>
      had && !left[n] ? [say("app.mission.entered", { what })] : [],
    );
    if (lost.length && before.aim !== "puzzle")
      toast(words("app.mission.cleared", { things: joined("and", lost) }), {
        label: words("app.undo"),
        run: () => session.undo(),
      });
  });
}

/**
 * @param {Session} session
 * @param {{ box?: Box, players?: number, challenge?: boolean }} wish
 */
function reseat(session, wish) {
  reset(session, (game) => {
    const now = { box: boxOf(game), players: playersOf(game), challenge: seatingOf(game)?.challenge ?? false };
    const { box, players, challenge } = { ...now, ...wish };
    const fitting = box.seatings.filter((each) => each.players === players);
    const seating = fitting.find((each) => each.challenge === challenge) ?? fitting[0];
    if (seating === seatingOf(game) || (box === now.box && players === now.players && !("challenge" in wish)))
      return game;
    const next = blankGame(seating, game.aim, game);
    const sameCards =
      game.aim !== "puzzle" &&
      players === now.players &&
      next.deal.deck.length === game.deal.deck.length &&
      next.dummy === game.dummy;
    if (sameCards) Object.assign(next.deal, { hands: game.deal.hands, covers: game.deal.covers });
    return next;
  });
}

/**
 * @param {Session} session
 * @param {number} seat
 */
function nameField(session, seat) {
  const usual = usualName(session.game, seat);
  const name = session.game.deal.names[seat];
  const placeholder = labelOf(session.game, seat, usual);
  const input = Object.assign(document.createElement("input"), {
    placeholder,
    maxLength: MOST_NAME,
    autocomplete: "off",
    ariaLabel: words("app.mission.name", { player: placeholder }),
    dir: "auto",
  });
  input.value = name === usual ? "" : name;
  input.dataset.key = `name/${seat}`;
  const typed = () => input.value.trim() || usual;
  const taken = () => session.game.deal.names.some((other, n) => n !== seat && other === typed());
  input.oninput = () =>
    void (taken() || session.edit((game) => void (game.deal.names[seat] = typed()), `name/${seat}`));
  input.onchange = () => {
    if (!taken()) return;
    toast(worded(session.game, say("app.mission.name-taken", { name: named(typed()) })));
    input.value = session.game.deal.names[seat];
  };
  return input;
}

/**
 * A puzzle's cards were dealt for its mission alone.
 * @param {Game} game
 */
function undealt(game) {
  const seating = game.aim === "puzzle" && seatingOf(game);
  return seating ? blankGame(seating, game.aim, game) : game;
}

/**
 * Among three seats, any two can change places to turn the order round.
 * @param {Session} session
 * @param {number} dummy
 */
function dummySeat(session, dummy) {
  const { names } = session.game.deal;
  const move = (/** @type {Game} */ game) => {
    const [from, to] = [game.dummy ?? dummy, humansOf(game).filter((seat) => seat !== game.me)[0]];
    for (const list of [game.deal.names, game.deal.hands]) [list[from], list[to]] = [list[to], list[from]];
    delete game.deal.leader;
    return keepOnlyTheDeal({ ...game, dummy: to });
  };
  const seats = humansOf(session.game).map((seat) => {
    const chosen = (seat + 1) % names.length === dummy;
    return { label: labelOf(session.game, seat), chosen, run: () => chosen || reset(session, move) };
  });
  const question = words("app.mission.dummy-after", { dummy: names[dummy] });
  return field(question, pills(question, seats));
}

/** @param {Session} session */
function missions(session) {
  const box = boxOf(session.game);
  const now = pageOf(session.game);
  const option = (/** @type {Page} */ page) => ({
    label: page.number ? String(page.number) : words("app.mission.own"),
    chosen: page === now,
    run: () =>
      reset(session, (game) => (game.deal.mission === page.number ? game : setMission(undealt(game), page.number))),
  });
  const [own, ...numbered] = box.pages;
  const later = numbered.slice(box.logbook);
  const summary = make("summary", "", words("app.mission.epilogue"));
  summary.dataset.key = "epilogue";
  const epilogue = make("details", "", summary, pills(words("app.mission.epilogue"), later.map(option), "numbers"));
  epilogue.toggleAttribute("open", later.includes(now) || Boolean(document.querySelector("#screen details[open]")));
  return [
    pills(words("app.mission.numbers"), [...numbered.slice(0, box.logbook), own].map(option), "numbers with-own"),
    later.length > 0 && epilogue,
  ];
}

/** @param {Session} session */
function briefing(session) {
  const { game } = session;
  const page = pageOf(game);
  const topics = page.topics.flatMap(([name, text]) => [
    make("dt", "", worded(game, name)),
    make("dd", "", worded(game, text)),
  ]);
  const heading = make("h2", "", words("app.mission.briefing", { mission: page.number ?? 0 }));
  return make(
    "section",
    "briefing",
    heading,
    topics.length ? make("dl", "", topics) : make("p", "", worded(game, page.summary)),
  );
}

/** @param {Session} session */
function dealButton(session) {
  const deal = () => {
    dealing = { ask: "puzzle", game: session.stated, seed: crypto.getRandomValues(new Uint32Array(1))[0] };
    redraw();
  };
  if (JSON.stringify(dealing?.game) !== JSON.stringify(session.stated)) dealing = null;
  const inquiry = dealing && inquiryInto(dealing, say("app.doing.puzzle"));
  if (inquiry?.answer) {
    dealing = null;
    session.edit(() => inquiry.answer);
    session.go("play");
  }
  return (
    (inquiry && progressOf(session, inquiry)) ?? button("deal", "big", deal, words("app.mission.deal"), shape("onward"))
  );
}

/** @param {Session} session */
export function missionScreen(session) {
  const { game } = session;
  const [box, players, seating] = [boxOf(game), playersOf(game), seatingOf(game)];
  const boxes = catalogue.boxes.map((each) => ({
    label: each.title,
    chosen: each === box,
    run: () => reseat(session, { box: each }),
  }));
  const counts = box.seatings
    .filter((each) => !each.challenge)
    .map((each) => ({
      label: String(each.players),
      chosen: each.players === players,
      run: () => reseat(session, { players: each.players }),
    }));
  const decks = box.seatings.filter((each) => each.players === players);
  const deckOptions = decks.map(({ challenge, game: blank }) => ({
    label: words("app.mission.deck", { challenge, count: blank.deal.deck.length }),
    chosen: seating?.challenge === challenge,
    run: () => reseat(session, { challenge }),
  }));
  const order = words("app.mission.names", { own: game.aim === "advise" && game.me === 0 });
  return [
    make(
      "div",
      "body two",
      make("header", "", title(words("app.mission.title", { aim: game.aim }))),
      make(
        "div",
        "",
        pills(words("app.mission.game"), boxes, "segments"),
        make(
          "div",
          "beside",
          make("h2", "", words("app.mission.players")),
          pills(words("app.mission.players"), counts, "segments"),
        ),
        game.dummy !== null &&
          make("p", "note", worded(game, say("app.mission.dummy", { dummy: named(game.deal.names[game.dummy]) }))),
        decks.length > 1 && pills(words("app.mission.decks"), deckOptions),
        missions(session),
      ),
      make(
        "div",
        "",
        briefing(session),
        field(
          order,
          make(
            "div",
            "names",
            humansOf(game).map((seat) => nameField(session, seat)),
          ),
        ),
        game.dummy !== null && game.aim !== "puzzle" && dummySeat(session, game.dummy),
      ),
    ),
    make(
      "div",
      "dock slim",
      game.aim === "puzzle" ? dealButton(session) : onward(session, "cards", words("app.step.cards")),
    ),
  ];
}
