// The sheet in which any one card of the play is put right, and all that came after it stays.
/** @import { Session } from "./session.js" */
/** @import { Event, Game } from "./types.js" */
import { make } from "../../web/pieces.js";
import { icon, named, say, words } from "../../web/words.js";
import { seatingOf } from "./catalogue.js";
import { crewOf, labelOf, seated, worded } from "./crew.js";
import { cardsOf, fallenIn } from "./events.js";
import { closeSheet, openSheet } from "./notices.js";
import { aside } from "./play-sheets.js";
import { button, cardPick, cardSheet, pills, playerOptions, tile } from "./widgets.js";

/**
 * If the right card was entered at another place, the two were mixed up, and change places.
 * @type {(game: Game, wrong: string, right: string) => void}
 */
function exchange(game, wrong, right) {
  const other = (/** @type {string} */ code) => (code === wrong ? right : code === right ? wrong : code);
  for (const event of game.events) {
    if (event.play) event.play = other(event.play);
    if (event.pile) event.pile = event.pile.map(other);
  }
}

/** @type {(session: Session, event: Event, index: number) => HTMLElement[]} */
function controls(session, event, index) {
  const { game } = session;
  const all = seatingOf(game).deck;
  const player = named(labelOf(game, event.seat ?? 0));
  const change = (/** @type {Partial<Event>} */ fields) =>
    session.edit((copy) => void Object.assign(copy.events[index], fields));
  if (event.turned) {
    const title = say("app.correct.turned", { top: icon(event.under ?? "") });
    return [cardPick(game, title, event.turned, all, (turned) => change({ turned }))];
  }
  if (event.show) {
    const remove = () => (closeSheet(), session.edit((copy) => void copy.events.splice(index, 1)));
    return [
      button(
        `${index}`,
        "lined",
        remove,
        make("span", "", worded(game, say("app.correct.shown", { player, card: icon(event.show) }))),
      ),
    ];
  }
  const replace = (/** @type {string} */ wrong) =>
    cardSheet(game, say("app.correct.which", { card: icon(wrong) }), all, (right) =>
      session.edit((copy) => exchange(copy, wrong, right)),
    );
  const winner = () => {
    const options = playerOptions(game, event.seat, (seat) => (closeSheet(), change({ seat: seat ?? event.seat })));
    openSheet(() => [words("app.pile.winner"), pills(session.game, words("app.pile.winner"), options)]);
  };
  const cards = cardsOf(event).map((code) => tile(crewOf(game), code, {}, replace));
  return event.pile
    ? [
        ...cards,
        button("winner", "lined", winner, make("span", "", worded(game, say("app.correct.winner", { player })))),
      ]
    : cards;
}

/** @param {Session} session */
export function correctSheet(session) {
  openSheet(() => {
    const { game, latest } = session;
    /** @type {HTMLElement[][]} */
    const tricks = [];
    game.events.forEach((event, index) => {
      const fallen =
        event.after === undefined ? fallenIn(game.events.slice(0, index)).length : Math.max(0, event.after - 1);
      (tricks[Math.floor(fallen / seated(game).length)] ??= []).push(...controls(session, event, index));
    });
    const rows = tricks.flatMap((nodes, n) =>
      nodes.length
        ? make("li", "", make("h3", "", words("app.correct.trick", { trick: n + 1 })), make("div", "held", nodes))
        : [],
    );
    const asides = (latest?.turn?.asides ?? []).filter((menu) => menu.cards).map((menu) => aside(session, menu));
    return [words("app.correct.title"), make("ol", "corrections", rows.reverse()), make("div", "asides", asides)];
  });
}
