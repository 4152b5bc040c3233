// The screen on which the cards are tapped into hands.
/** @import { Place } from "./hands.js" */
/** @import { Session } from "./session.js" */
/** @import { Game, Player } from "./types.js" */
/** @import { State, Words } from "../../web/records.js" */
/** @typedef {{ question: Words, now: Player | null, choose: (player: Player) => void, players?: Player[] }} Ask */
import { card, make } from "../../web/pieces.js";
import { icon, named, say, words } from "../../web/words.js";
import { pageOf, seatingOf } from "./catalogue.js";
import { crewOf, DUMMY, labelOf, peopleOf, seated, seatOf, userOf, worded } from "./crew.js";
import { fallenIn } from "./events.js";
import { takeFromRow } from "./gaps.js";
import { holding, longIsOpen, makeLong, placesOf, put, roomIn, shift, takeOut } from "./hands.js";
import { closeSheet, openSheet, toast } from "./notices.js";
import { redraw } from "./redraw.js";
import { buriedCard, gapOf, longQuestion, placeName } from "./stated.js";
import { faultOf } from "./waiting.js";
import { body, button, deck, dock, field, note, notice, onward, pills, playerOptions, tag, title } from "./widgets.js";

/** A player who wants advice sees only some of them. @param {Game} game */
function inSight(game) {
  const seen = (/** @type {Place} */ { player, kind, cards }) =>
    player === DUMMY ? kind !== "down" || cards.length : player === userOf(game);
  return placesOf(game).filter((place) => game.aim !== "advise" || seen(place));
}

/**
 * The place that gets the next card: the one that was picked, or else the first with room from the last card on.
 * @param {Session} session
 */
function markedPlace({ game, saved }) {
  const places = inSight(game);
  const at = Math.max(
    0,
    places.findIndex((place) => place.name === game.dealt.at(-1)?.[1]),
  );
  const onwards = [...places.slice(at), ...places.slice(0, at)];
  return (
    places.find((place) => place.name === saved.marked) ?? onwards.find((place) => roomIn(place) > 0) ?? places[at]
  );
}

/** @type {(session: Session, name: string) => void} */
function mark(session, name) {
  session.store({ marked: name });
  redraw();
  queueMicrotask(showMarked);
}

const showMarked = () => document.querySelector(".hand-row[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });

/** By seat: initials, unless two are the same. @param {Game} game */
function tagsOf(game) {
  const initials = crewOf(game).names.map((name) => [...name][0].toUpperCase());
  return initials.map((initial, seat) =>
    initials.filter((each) => each === initial).length > 1 ? String(seated(game)[seat] + 1) : initial,
  );
}

/** @type {(session: Session, place: Place, code: string) => void} */
function remove(session, place, code) {
  const [cell, marked] = [place.cells.indexOf(code), place.name];
  const change = (/** @type {Game} */ game, closing = false) => {
    takeOut(game, code);
    if (closing) shift(game, marked, cell + 1, -1);
  };
  const fresh = session.game.dealt.at(-1)?.[0] === place.cells[cell + 1];
  if (["up", "down"].includes(place.kind)) takeFromRow(session, place.cells, cell, change, fresh, marked);
  else session.edit(change, { marked });
  const { game } = session;
  const now = holding(placesOf(game), code);
  if (now?.name === marked) toast(worded(game, say("app.cards.only-one", { card: icon(code) })));
  else if (now?.cards.includes(code))
    toast(worded(game, say("app.cards.back", { card: icon(code), place: placeName(game, now) })));
}

/** @type {(session: Session, code: string) => void} */
function tap(session, code) {
  const { game, saved } = session;
  const [place, places] = [markedPlace(session), placesOf(game)];
  const former = holding(places, code);
  // The mark may have moved on by itself since the last card, which is still the one that is meant.
  const again = !saved.marked && game.dealt.at(-1)?.[0] === code;
  if (former?.cards.includes(code) && (again || former.name === place.name)) return remove(session, former, code);
  // Whose card this is depends on who has the one more.
  if (longIsOpen(game) && places.some((each) => roomIn(each) <= 0))
    return askOpen(session, 1, () => tap(session, code));
  const about = { card: icon(code), place: placeName(game, place), dummy: named(labelOf(game, place.player)) };
  if (place.player === DUMMY && code === "R4") return toast(worded(game, say("app.cards.never-dummy", about)));
  if (roomIn(place) <= 0) return toast(worded(game, say("app.cards.full", about)));
  session.edit((copy) => put(copy, place.name, code), { marked: null });
  if (former && former.name !== place.name)
    toast(worded(game, say("app.cards.moved", { moved: moved(game, code, former, place) })));
  queueMicrotask(showMarked);
}

/** @type {(game: Game, code: string, former: Place, place: Place) => import("../../web/records.js").Words} */
const moved = (game, code, former, place) =>
  say("app.cards.changed-hands", { card: icon(code), former: placeName(game, former), place: placeName(game, place) });

/**
 * The facts about the other hands that everybody at the table knows.
 * @param {Session} session
 * @returns {Ask[]}
 */
function asks(session) {
  const { game } = session;
  const [places, { deck: all, long }] = [placesOf(game), seatingOf(game)];
  const announced = game.aim === "solve" ? [] : pageOf(game).announced.filter(([code]) => all.includes(code));
  const holders = announced.map(([code, question]) => {
    const give = (/** @type {Game} */ copy, /** @type {Player} */ player) => {
      while (holding(placesOf(copy), code)?.cards.includes(code)) takeOut(copy, code);
      if (code !== "R4") copy.buried = player === DUMMY;
      if (player !== DUMMY) put(copy, `${player}`, code);
    };
    const choose = (/** @type {Player} */ player) => {
      const former = holding(places, code);
      session.edit((copy) => give(copy, player), { marked: markedPlace(session).name });
      const place = holding(placesOf(session.game), code);
      if (former && place && former.name !== place.name) toast(worded(game, moved(game, code, former, place)));
    };
    const now = code === buriedCard(game) ? DUMMY : (holding(places, code)?.player ?? null);
    return { question, now, choose, players: code === "R4" ? peopleOf(game) : seated(game) };
  });
  const choose = (/** @type {Player} */ player) => session.edit((copy) => makeLong(copy, player));
  return long
    ? [{ question: longQuestion(game), now: longIsOpen(game) ? null : game.long, choose }, ...holders]
    : holders;
}

/** @type {(game: Game, ask: Ask, then?: () => void) => import("./widgets.js").Option[]} */
const answers = (game, { now, choose, players = peopleOf(game) }, then) =>
  playerOptions(game, now, (player) => (player === null || choose(player), then?.()), players);

/** Asks the first `count` that are open, one after another. @type {(session: Session, count: number, then: () => void) => void} */
function askOpen(session, count, then) {
  const ask = count > 0 && asks(session).find(({ now }) => now === null);
  if (!ask) return (closeSheet(), then());
  const options = answers(session.game, ask, () => askOpen(session, count - 1, then));
  openSheet(() => [worded(session.game, ask.question), pills(session.game, words("app.show.players"), options)]);
}

/** @type {(session: Session, room: State["room"]) => HTMLElement[]} */
function hands(session, room) {
  const { game } = session;
  const [crew, tags, marked, { deck: all, size: most }] = [
    crewOf(game),
    tagsOf(game),
    markedPlace(session),
    seatingOf(game),
  ];
  return inSight(game).map((place) => {
    const seat = seatOf(game, place.player) ?? 0;
    const worked = place.kind === "hand" ? [...place.rest, ...(room[seat]?.sure ?? [])] : [];
    const cards =
      place.kind === "hand" ? all.filter((code) => place.cards.includes(code) || worked.includes(code)) : place.cells;
    const faces = Array.from(Array(Math.max(place.size, cards.length)), (_, n) => {
      const code = cards[n];
      const face = code ? card(crew, code) : make("span", "gap");
      face.classList.toggle("worked-out", Boolean(code) && !place.cards.includes(code ?? ""));
      return face;
    });
    const count = words("app.cards.count", { count: cards.filter(Boolean).length, size: place.size });
    const head = make(
      "span",
      "row-head",
      tag(tags[seat]),
      make("span", "name", worded(game, placeName(game, place))),
      make("span", ["count", roomIn(place) < 0 && "over"], place.rest.length ? words("app.cards.rest") : count),
    );
    const node = button(
      place.name,
      "hand-row",
      () => mark(session, place.name),
      head,
      make("span", "row-cards", faces),
    );
    node.style.setProperty("--most", String(Math.max(10, most + Number(seatingOf(game).long), faces.length)));
    return Object.assign(node, { ariaPressed: String(place.name === marked.name) });
  });
}

/** @param {Session} session */
export function cardsScreen(session) {
  const { game, latest } = session;
  const [crew, tags, places, sight] = [crewOf(game), tagsOf(game), placesOf(game), inSight(game)];
  const [marked, gap, played] = [markedPlace(session), gapOf(game), fallenIn(game.events).length > 0];
  const room = played ? (latest?.room ?? []) : [];
  const lookOf = (/** @type {string} */ code) => {
    const place = holding(places, code);
    const seat = seatOf(game, place?.player) ?? room.findIndex((each) => each.sure.includes(code));
    const never = !place && room[seatOf(game, marked.player) ?? 0]?.maybe.includes(code) === false;
    return {
      off: never || (marked.player === DUMMY && code === "R4"),
      pressed: marked.cards.includes(code),
      marks: seat < 0 ? [] : ["placed"],
      tag: tags[seat],
      said: seat < 0 ? "" : words("app.cards.held-by", { player: crew.names[seat] }),
    };
  };
  const aim = played && game.aim === "review" ? "recall" : game.aim;
  const whole = game.aim !== "solve" || places.every((place) => roomIn(place) === place.rest.length);
  const count = marked.cards.length + marked.rest.length;
  const prompt = say("app.cards.prompt", { place: placeName(game, marked), count, size: marked.size });
  const following = sight[(sight.findIndex((place) => place.name === marked.name) + 1) % sight.length];
  const next = onward(session, "tasks", words("app.step.tasks"), whole && gap?.screen !== "cards");
  next.onclick = (event) => (event.preventDefault(), askOpen(session, Infinity, () => session.go("tasks")));
  return [
    body(
      "",
      make(
        "header",
        "",
        title(words("app.cards.title", { aim })),
        make("p", "lead", words("app.cards.lead", { aim })),
        game.players === 2 && note(worded(game, say("app.cards.columns", { dummy: named(labelOf(game, DUMMY)) }))),
      ),
      make("div", "hand-rows", hands(session, room)),
      asks(session).map((ask) => field(game, ask.question, answers(game, ask))),
    ),
    dock(
      "",
      gap && !longIsOpen(game) && places.some((place) => roomIn(place) < 0)
        ? notice(worded(game, gap.text))
        : faultOf(session),
      make(
        "div",
        "prompt",
        Object.assign(make("p", "", worded(game, prompt)), { role: "status" }),
        sight.length > 1 && button("next", "lined", () => mark(session, following.name), words("app.cards.next")),
      ),
      deck(crew, seatingOf(game).deck, lookOf, (code) => session.inTurn(() => tap(session, code)), next),
    ),
  ];
}
