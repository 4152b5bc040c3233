// The controls that several screens share.
/** @import { Game, Player } from "./types.js" */
/** @import { Crew, Play, Words } from "../../web/records.js" */
/** @import { Session } from "./session.js" */
/** @typedef {Node | string | false | null | undefined | (Node | string | false | null | undefined)[]} Child */
/** @typedef {{ tag?: string, said?: string, marks?: string[], off?: boolean, pressed?: boolean }} Look */
/** @typedef {{ label: Words | string, chosen: boolean, run: () => unknown }} Option */
import { keyed } from "../../web/patch.js";
import { card, labelled, make, shape, spoken } from "../../web/pieces.js";
import { icon, joined, listed, named, say, textOf, words } from "../../web/words.js";
import { pageOf, seatingOf } from "./catalogue.js";
import { aloud, crewOf, labelOf, seated, worded } from "./crew.js";
import { closeSheet, openSheet } from "./notices.js";

/**
 * @param {string} key
 * @param {string} classes
 * @param {(() => unknown) | false} run Without it, the button is disabled but keeps its place and the focus.
 * @param {Child[]} children
 */
export function button(key, classes, run, ...children) {
  const node = keyed(key, make("button", classes, ...children));
  if (run) node.onclick = () => void run();
  else node.ariaDisabled = "true";
  return node;
}

/**
 * @param {string} picture
 * @param {string} label
 * @param {(() => unknown) | false} run
 */
export const iconButton = (picture, label, run) =>
  Object.assign(button(label, "icon", run, shape(picture)), { ariaLabel: label, title: label });

/**
 * @param {string} href
 * @param {string} classes
 * @param {Child[]} children
 */
export function link(href, classes, ...children) {
  const node = make("a", classes, ...children);
  node.setAttribute("href", href);
  return keyed(href, node);
}

/** @param {Child[]} children */
export const title = (...children) => Object.assign(make("h1", "", ...children), { tabIndex: -1 });

/**
 * A row of buttons of which one may be pressed.
 * @param {Game} game
 * @param {string} name
 * @param {Option[]} options
 */
export function pills(game, name, options, classes = "pills") {
  const pill = (/** @type {Option} */ { label, chosen, run }, /** @type {number} */ n) => {
    const face = make("bdi", "", typeof label === "string" ? label : worded(game, label));
    return Object.assign(button(`${n}`, "", run, face), { ariaPressed: String(chosen) });
  };
  return keyed(name, labelled(make("div", classes, options.map(pill)), "group", name));
}

/**
 * To tap the chosen one leaves the choice open again.
 * @param {Game} game
 * @param {Player | null | undefined} now
 * @param {(player: Player | null) => unknown} choose
 * @returns {Option[]}
 */
export const playerOptions = (game, now, choose, players = seated(game)) =>
  players.map((player) => ({
    label: labelOf(game, player),
    chosen: player === now,
    run: () => choose(player === now ? null : player),
  }));

/** @type {(game: Game, question: Words, options: Option[], ...more: Child[]) => HTMLElement} */
export const field = (game, question, options, ...more) =>
  keyed(
    textOf(question),
    make("div", "field", make("h2", "", worded(game, question)), pills(game, aloud(game, question), options), ...more),
  );

/** @param {Child[]} children */
export const note = (...children) => make("p", "note", ...children);

/** The part of a screen that scrolls, and the part that stays under the thumb. */
export const body = (/** @type {string} */ classes, /** @type {Child[]} */ ...children) =>
  keyed("body", make("div", ["body", classes], ...children));
export const dock = (/** @type {string} */ classes, /** @type {Child[]} */ ...children) =>
  keyed("dock", make("div", ["dock", classes], ...children));

/** With nothing in it to press, the keyboard could not scroll it. @param {Child[]} children */
export const scrolled = (...children) => Object.assign(body("", ...children), { tabIndex: 0 });

/** What the mission asks, in a game that the app deals. @param {Game} game */
export const missionNote = (game) =>
  game.mission !== null &&
  note(worded(game, say("app.play.mission", { mission: game.mission, summary: pageOf(game).summary })));

/** Tasks and rules count cards, which nobody at a screen has in front of them. @type {(game: Game, line: Play) => Child} */
export function pastTricks(game, { tricks }) {
  const rows = tricks.flatMap(({ winner, cards }, n) => {
    if (winner === null) return [];
    const values = { trick: n + 1, player: named(crewOf(game).names[winner]), cards: joined("space", cards.map(icon)) };
    return note(worded(game, say("app.play.trick", values)));
  });
  return rows.length > 0 && keyed("past", make("section", "past", make("h2", "", words("app.play.past")), rows));
}

/**
 * The cards that may be played, of a hand that is known.
 * @type {(game: Game, codes: string[], lookOf: (code: string) => Look, onCard: (code: string) => unknown) => HTMLElement}
 */
export function heldRow(game, codes, lookOf, onCard) {
  const tiles = codes.map((code) => tile(crewOf(game), code, lookOf(code), onCard));
  const row = make("div", ["held", seatingOf(game).size > 10 && "long"], tiles);
  return keyed("tray", make("div", "tray", labelled(row, "group", words("app.play.row"))));
}

/**
 * A sign for the eye alone. The style draws it, so that it is no part of a button's name.
 * @param {string} sign
 */
export function tag(sign) {
  const node = Object.assign(make("span", "tag"), { ariaHidden: "true" });
  node.dataset.sign = sign;
  return node;
}

/**
 * One that is `off` can still be tapped, to learn why.
 * @param {Crew} crew
 * @param {string} code
 * @param {Look} look
 * @param {(code: string) => unknown} onCard
 */
export function tile(crew, code, look, onCard) {
  const face = Object.assign(card(crew, code), { ariaHidden: "true" });
  face.classList.add(...(look.marks ?? []));
  const node = button(`tile/${code}`, "tile", () => onCard(code), face, look.tag && tag(look.tag));
  node.ariaLabel = listed([spoken(crew, code), look.said, look.off && words("app.not-possible")]);
  node.dataset.tile = code;
  node.classList.toggle("off", Boolean(look.off));
  if (look.pressed !== undefined) node.ariaPressed = String(look.pressed);
  return node;
}

/**
 * Each card is always in the same place, a row to a suit. The arrow keys move between them.
 * @param {Crew} crew
 * @param {string[]} codes
 * @param {(code: string) => Look} lookOf
 * @param {(code: string) => unknown} onCard
 * @param {Child} corner Goes in the room beside the last, short row.
 */
export function deck(crew, codes, lookOf, onCard, corner = null) {
  const suits = [...new Set(codes.map((code) => code[0]))];
  const tiles = codes.map((code) => {
    const node = tile(crew, code, lookOf(code), onCard);
    node.style.gridArea = `${suits.indexOf(code[0]) + 1} / ${code[1]}`;
    return node;
  });
  const node = make("div", "deck", tiles, corner && make("div", "corner", corner));
  node.style.setProperty("--suits", String(suits.length));
  node.onkeydown = (event) => {
    const drawn = [.../** @type {HTMLElement} */ (event.currentTarget).querySelectorAll("button")];
    const at = codes.indexOf(/** @type {HTMLElement} */ (event.target).dataset.tile ?? "");
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (at < 0 || !step) return;
    event.preventDefault();
    const below = `${suits[suits.indexOf(codes[at][0]) + step]}${codes[at][1]}`;
    drawn[/Left|Right/.test(event.key) ? at + step : codes.indexOf(below)]?.focus();
  };
  return keyed("deck", labelled(node, "group", words("app.deck")));
}

/**
 * Opens a sheet with the deck. Among the cards `offered`, "?" is for one that is not known.
 * @type {(game: Game, title: Words, offered: string[], take: (code: string) => unknown) => void}
 */
export function cardSheet(game, title, offered, take) {
  const pick = (/** @type {string} */ code) => offered.includes(code) && (closeSheet(), take(code));
  const lookOf = (/** @type {string} */ code) => ({ off: !offered.includes(code) });
  const unknown = () => offered.includes("?") && button("unknown", "lined", () => pick("?"), words("app.not-known"));
  openSheet(() => [worded(game, title), deck(crewOf(game), seatingOf(game).deck, lookOf, pick, unknown())]);
}

/** @type {(game: Game, title: Words, now: string, offered: string[], take: (code: string) => unknown) => HTMLElement} */
export const cardPick = (game, title, now, offered, take) =>
  button(
    textOf(title),
    "pick",
    () => cardSheet(game, title, offered, take),
    card(crewOf(game), now),
    make("span", "", worded(game, title)),
  );

/**
 * @param {Session} session
 * @param {string} screen
 * @param {string} label
 */
export const onward = (session, screen, label, ready = true) =>
  link(session.href(screen), ready ? "big" : "big quiet", label, shape("onward"));

/** @type {(text: Child, ...actions: Child[]) => HTMLElement} */
export const notice = (text, ...actions) => keyed("notice", make("div", "notice", make("p", "", text), ...actions));
