// The sheets for what is not just one card played: a card shown, and a trick that is only a pile.
/** @import { Session } from "./session.js" */
/** @import { Talker, Turn } from "../../web/records.js" */
import { make, prose } from "../../web/pieces.js";
import { icon, named, say, words } from "../../web/words.js";
import { closeSheet, openSheet } from "./notices.js";
import { replace } from "./redraw.js";
import { deck, field, pills } from "./widgets.js";

/** @type {{ of: object | null, picked: Set<string> }} A pile that is refused keeps its cards. */
let gathered = { of: null, picked: new Set() };

/**
 * @param {Session} session
 * @param {Turn} turn
 */
export function showSheet(session, { crew, talkers }) {
  const pickMark = (/** @type {Talker} */ talker, /** @type {string} */ code) => {
    const marks = talker.cards.find((each) => each.card === code)?.marks ?? [];
    const choices = marks.map(({ label, act }) => ({
      label,
      chosen: false,
      run: () => (closeSheet(), session.act(act)),
    }));
    if (choices.length === 1) void choices[0].run();
    else openSheet(prose(crew, say("app.show.how", { card: icon(code) })), pills(words("app.show.marks"), choices));
  };
  const pickCard = (/** @type {Talker} */ talker) => {
    const lookOf = (/** @type {string} */ code) => ({ off: !talker.cards.some((each) => each.card === code) });
    openSheet(
      prose(crew, say("app.show.which", { player: named(talker.name) })),
      deck(crew, session.game.deal.deck, lookOf, (code) => pickMark(talker, code)),
    );
  };
  openSheet(
    words("app.show.who"),
    pills(
      words("app.show.players"),
      talkers.map((talker) => ({ label: talker.name, chosen: false, run: () => pickCard(talker) })),
    ),
  );
}

/**
 * @param {Session} session
 * @param {Turn} turn
 */
export function pileSheet(session, { crew, pile }) {
  if (gathered.of !== session.game) gathered = { of: session.game, picked: new Set() };
  const { picked } = gathered;
  const seats = crew.names.length;
  const body = make("div", "stack");
  const toggle = (/** @type {string} */ code) => {
    if (!picked.delete(code)) picked.add(code);
    draw();
  };
  const lookOf = (/** @type {string} */ code) => {
    const pressed = picked.has(code);
    return {
      pressed,
      off: !pressed && (!pile.includes(code) || picked.size === seats),
      marks: pressed ? ["placed"] : [],
      tag: pressed ? "✓" : "",
    };
  };
  const winners = crew.names.map((label, seat) => ({
    label,
    chosen: false,
    run: () => (closeSheet(), session.act(["pile", [...picked], seat])),
  }));
  function draw() {
    const question = words("app.pile.winner");
    const step =
      picked.size === seats
        ? field(question, pills(question, winners))
        : make("p", "note", words("app.pile.pick", { count: seats, picked: picked.size }));
    replace(body, [deck(crew, session.game.deal.deck, lookOf, toggle), make("div", "step", step)]);
  }
  draw();
  openSheet(words("app.pile.title"), body);
}
