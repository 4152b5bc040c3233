// The screen on which the cards are tapped into hands.
/** @import { Session } from "./session.js" */
/** @import { Slot } from "./slots.js" */
/** @import { Game } from "./types.js" */
/** @import { State } from "../../web/records.js" */
import { card, make } from "../../web/pieces.js";
import { icon, joined, named, say, words } from "../../web/words.js";
import { aloud, boxOf, crewOf, labelOf, pageOf, worded } from "./catalogue.js";
import { announce, toast } from "./notices.js";
import { redraw } from "./redraw.js";
import { fillLast, longSeat, makeLong, put, slotsOf, takeOut } from "./slots.js";
import { button, deck, field, obstacle, onward, pills, tag, title } from "./widgets.js";

/** @type {(game: Game, slot: Slot) => string} */
const placeOf = (game, { seat, kind }) => words("app.cards.place", { player: labelOf(game, seat), kind });

/**
 * A player who wants advice sees only some of them.
 * @param {Game} game
 */
function inSight(game) {
  // An announced card may lie face down, and one that has turned up may have been mistaken.
  const told = pageOf(game).announced.length > 1 || Object.values(game.deal.covers).some((code) => code !== "?");
  const seen = (/** @type {Slot} */ slot) =>
    slot.seat === game.me || slot.kind === "up" || (slot.kind === "down" && told);
  return slotsOf(game).filter((slot) => game.aim !== "advise" || seen(slot));
}

/** @param {Session} session */
function currentOf(session) {
  const slots = inSight(session.game);
  const at = Math.min(
    session.slot ??
      Math.max(
        0,
        slots.findIndex((slot) => slot.room),
      ),
    slots.length - 1,
  );
  return { slots, at, slot: slots[at] };
}

/**
 * Initials, unless two are the same.
 * @param {string[]} names
 */
function tagsOf(names) {
  const initials = names.map((name) => [...name.trim()][0]?.toUpperCase() ?? "");
  return initials.map((initial, seat) =>
    initials.filter((each) => each === initial).length > 1 ? String(seat + 1) : initial,
  );
}

/**
 * @param {Session} session
 * @param {string} code
 */
function tap(session, code) {
  const { at, slot } = currentOf(session);
  const { names } = session.game.deal;
  const about = { player: named(names[slot.seat]), kind: slot.kind, card: icon(code) };
  session.slot = at;
  if (slot.cards.includes(code)) {
    session.edit((game) => takeOut(game, code));
    return announce(aloud(session.game, say("app.cards.taken-out", about)));
  }
  const game = structuredClone(session.stated);
  const long = longSeat(game);
  if (!slot.room && long !== null && game.deal.hands[long].includes("?")) makeLong(game, slot.seat);
  if (!put(game, slot, code))
    return toast(worded(game, slot.room ? say("app.cards.top-first") : say("app.cards.full", about)));
  const filled = fillLast(game, slot);
  session.edit(() => game);
  const slots = inSight(game);
  const next = [...slots.keys()].map((n) => (at + n) % slots.length).find((n) => slots[n].room) ?? at;
  session.slot = next;
  const then =
    filled !== null
      ? say("app.cards.rest", { player: names[filled] })
      : next !== at && say("app.cards.next", { place: placeOf(game, slots[next]) });
  announce(aloud(game, joined("space", [say("app.cards.given", about), then])));
}

/**
 * @param {Session} session
 * @param {State["room"]} room
 */
function hands(session, room) {
  const { game } = session;
  const { slots, at } = currentOf(session);
  const [crew, tags] = [crewOf(game), tagsOf(game.deal.names)];
  return slots.map((slot, n) => {
    const size = slot.cards.filter((code) => code !== "?").length + slot.room;
    const told = slot.kind === "hand" ? (room[slot.seat]?.sure ?? []) : [];
    const cards =
      slot.kind === "hand"
        ? game.deal.deck.filter((code) => slot.cards.includes(code) || told.includes(code))
        : slot.cards;
    const places = Array.from({ length: size }, (_, i) =>
      cards[i] && cards[i] !== "?" ? card(crew, cards[i]) : make("span", "gap"),
    );
    const count = cards.filter((code) => code !== "?").length;
    const head = make(
      "span",
      "row-head",
      tag(tags[slot.seat]),
      make("bdi", "name", placeOf(game, slot)),
      make("span", "count", words("app.cards.count", { count, size })),
    );
    const node = button(
      `slot/${n}`,
      "hand-row",
      () => ((session.slot = n), redraw()),
      head,
      make("span", "row-cards", places),
    );
    node.style.setProperty("--most", String(Math.max(10, ...game.deal.hands.map((hand) => hand.length))));
    return Object.assign(node, { ariaPressed: String(n === at) });
  });
}

/**
 * The facts about the other hands that everybody at the table knows.
 * @param {Session} session
 */
function questions(session) {
  const { game } = session;
  const { names, hands: held } = game.deal;
  const long = longSeat(game);
  const seen = inSight(game).flatMap((slot) => slot.cards);
  const open =
    game.aim === "solve"
      ? []
      : pageOf(game).announced.filter(({ card: code }) => game.deal.deck.includes(code) && !seen.includes(code));
  const holders = open.map(({ card: code, question }) => {
    const able = slotsOf(game).filter((slot) => slot.kind === "hand" && (slot.room || slot.cards.includes(code)));
    const give = (/** @type {Slot} */ slot) => session.edit((next) => void put(next, slot, code));
    const seats = able.map((slot) => ({
      label: labelOf(game, slot.seat),
      chosen: slot.cards.includes(code),
      run: () => give(slot),
    }));
    return seats.length > 0 && field(worded(game, question), pills(aloud(game, question), seats));
  });
  if (long === null) return holders;
  const question = words("app.cards.who-has-more", { count: held[long].length });
  const seats = names.map((_, seat) => ({
    label: labelOf(game, seat),
    chosen: seat === long,
    run: () => session.edit((next) => void (seat === longSeat(next) || makeLong(next, seat))),
  }));
  return [field(question, pills(question, seats)), ...holders];
}

/** @param {Session} session */
export function cardsScreen(session) {
  const { game, state } = session;
  const { slots, slot } = currentOf(session);
  const [crew, tags, all] = [crewOf(game), tagsOf(game.deal.names), slotsOf(game)];
  const room = game.deal.played.length ? (state?.room ?? []) : [];
  const lookOf = (/** @type {string} */ code) => {
    const listed = all.find((each) => each.cards.includes(code));
    const seat = listed?.seat ?? room.findIndex((each) => each.sure.includes(code));
    const barred = slot.seat === game.dummy && boxOf(game).never_dummy.includes(code);
    const off = barred || (!listed && room.length > 0 && !room[slot.seat].maybe.includes(code));
    return {
      off,
      pressed: slot.cards.includes(code),
      marks: seat < 0 ? [] : ["placed"],
      tag: tags[seat],
      said: seat < 0 ? "" : words("app.cards.held-by", { player: labelOf(game, seat) }),
    };
  };
  const aim = game.deal.played.length && game.aim === "review" ? "recall" : game.aim;
  const lead = aim !== "puzzle" && make("p", "lead", words("app.cards.lead", { aim }));
  const ready =
    game.aim === "review" || slots.every((each) => !each.room || (game.aim === "advise" && each.kind === "down"));
  const columns =
    game.dummy !== null &&
    game.aim !== "advise" &&
    make("p", "note", worded(game, say("app.cards.columns", { dummy: named(crew.names[game.dummy]) })));
  const next = onward(session, "tasks", words("app.step.tasks"), ready);
  return [
    make(
      "div",
      "body",
      make("header", "", title(words("app.cards.title", { aim })), lead, columns),
      state?.fault && obstacle(session),
      questions(session),
      make("div", "hand-rows", hands(session, room)),
    ),
    make(
      "div",
      "dock",
      deck(crew, game.deal.deck, lookOf, (code) => session.inTurn(() => tap(session, code)), next),
    ),
  ];
}
