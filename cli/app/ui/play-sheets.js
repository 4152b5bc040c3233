// What is not just one card played: a card shown, a trick that is only a pile, and what comes to light.
/** @import { Session } from "./session.js" */
/** @import { Menu, Talker, Turn } from "../../web/records.js" */
import { make } from "../../web/pieces.js";
import { icon, named, say, words } from "../../web/words.js";
import { seatingOf } from "./catalogue.js";
import { crewOf, worded } from "./crew.js";
import { add, fallenIn } from "./events.js";
import { follow } from "./help.js";
import { closeSheet, openSheet } from "./notices.js";
import { redraw } from "./redraw.js";
import { cardPick, cardSheet, deck, field, note, pills } from "./widgets.js";

/** @type {{ of: object | null, picked: Set<string> }} A pile that is refused keeps its cards. */
let gathered = { of: null, picked: new Set() };

/** @type {(session: Session, menu: Menu) => HTMLElement} */
export function aside(session, { title, options, cards }) {
  const rows = options.map((option) => ({ ...option, run: () => follow(session, option.act) }));
  if (!cards) return field(session.game, title, rows);
  const take = (/** @type {string} */ code) => rows.find((row) => row.label === code)?.run();
  const now = String(rows.find((row) => row.chosen)?.label ?? "?");
  return cardPick(
    session.game,
    title,
    now,
    rows.map((row) => String(row.label)),
    take,
  );
}

/** @type {(session: Session, turn: Turn) => void} */
export function showSheet(session, { talkers }) {
  const { game } = session;
  const { names } = crewOf(game);
  const pickMark = (/** @type {Talker} */ talker, /** @type {string} */ code) => {
    const marks = talker.cards.find((each) => each.card === code)?.marks ?? [];
    const choices = marks.map((mark) => ({ ...mark, run: () => (closeSheet(), follow(session, mark.act)) }));
    if (choices.length === 1) choices[0].run();
    else
      openSheet(() => [
        worded(game, say("app.show.how", { card: icon(code) })),
        pills(session.game, words("app.show.marks"), choices),
      ]);
  };
  const pickCard = (/** @type {Talker} */ talker) => {
    const title = say("app.show.which", { player: named(names[talker.seat]) });
    cardSheet(
      game,
      title,
      talker.cards.map((each) => each.card),
      (code) => pickMark(talker, code),
    );
  };
  const players = talkers.map((talker) => ({ label: names[talker.seat], chosen: false, run: () => pickCard(talker) }));
  openSheet(() => [words("app.show.who"), pills(session.game, words("app.show.players"), players)]);
}

/** @param {Session} session */
export function pileSheet(session) {
  const { game } = session;
  if (gathered.of !== game) gathered = { of: game, picked: new Set() };
  const [{ picked }, crew, fallen] = [gathered, crewOf(game), fallenIn(game.events)];
  const seats = crew.names.length;
  const off = (/** @type {string} */ code) => !picked.has(code) && (fallen.includes(code) || picked.size === seats);
  const toggle = (/** @type {string} */ code) => (off(code) || picked.delete(code) || picked.add(code), redraw());
  const lookOf = (/** @type {string} */ code) => {
    const pressed = picked.has(code);
    return { pressed, off: off(code), marks: pressed ? ["placed"] : [], tag: pressed ? "✓" : "" };
  };
  const winners = crew.names.map((label, seat) => ({
    label,
    chosen: false,
    run: () => (closeSheet(), session.attempt((copy) => add(copy, { pile: [...picked], seat }))),
  }));
  openSheet(() => [
    words("app.pile.title"),
    deck(crew, seatingOf(game).deck, lookOf, toggle),
    make(
      "div",
      "step",
      picked.size === seats
        ? field(game, say("app.pile.winner"), winners)
        : note(words("app.pile.pick", { count: seats, picked: picked.size })),
    ),
  ]);
}
