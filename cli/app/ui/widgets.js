// The controls that several screens share.
/** @import { Screen } from "./types.js" */
/** @import { Menu, Crew, Words } from "../../web/records.js" */
/** @import { Inquiry } from "./inquiry.js" */
/** @import { Session } from "./session.js" */
/** @typedef {Node | string | false | null | undefined | (Node | string)[]} Child */
/** @typedef {{ tag?: string, said?: string, marks?: string[], off?: boolean, pressed?: boolean }} Look */
import { card, labelled, make, shape, spoken } from "../../web/pieces.js";
import { listed, say, textOf, words } from "../../web/words.js";
import { aloud, crewOf, hasMoreThanTheDeal, keepOnlyTheDeal, worded } from "./catalogue.js";
import { watchHost } from "./host.js";
import { closeSheet, openSheet } from "./notices.js";
import { redraw } from "./redraw.js";

let starting = true;
watchHost((status) => {
  starting = status === "starting";
  redraw();
});

/**
 * The `key` finds it again after a redraw, so that it keeps the focus.
 * @param {string} key
 * @param {string} classes
 * @param {() => unknown} run
 * @param {Child[]} children
 */
export function button(key, classes, run, ...children) {
  const node = make("button", classes, ...children);
  node.dataset.key = key;
  node.onclick = () => void (node.ariaDisabled === "true" || run());
  return node;
}

/**
 * @param {string} icon
 * @param {string} label
 * @param {() => unknown} run
 */
export const iconButton = (icon, label, run) =>
  Object.assign(button(label, "icon", run, shape(icon)), { ariaLabel: label, title: label });

/**
 * @param {string} href
 * @param {string} classes
 * @param {Child[]} children
 */
export function link(href, classes, ...children) {
  const node = make("a", classes, ...children);
  node.setAttribute("href", href);
  node.dataset.key = href;
  return node;
}

/** @param {Child[]} children */
export const title = (...children) => Object.assign(make("h1", "", ...children), { tabIndex: -1 });

/**
 * A row of buttons of which one may be pressed.
 * @param {string} name
 * @param {{ label: Words | string, chosen: boolean, off?: boolean, run: () => unknown }[]} options
 */
export function pills(name, options, classes = "pills") {
  const pill = (/** @type {typeof options[0]} */ { label, chosen, off, run }) => {
    const text = typeof label === "string" ? label : textOf(label);
    return Object.assign(button(`${name}/${text}`, off ? "off" : "", run, make("bdi", "", text)), {
      ariaPressed: String(chosen),
    });
  };
  return labelled(make("div", classes, options.map(pill)), "group", name);
}

/**
 * @param {Child} name
 * @param {Child[]} children
 */
export const field = (name, ...children) => make("div", "field", make("h2", "", name), ...children);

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
 * @param {Crew} crew
 * @param {string} code
 * @param {Look} look
 * @param {(code: string) => unknown} onCard
 */
export function tile(crew, code, look, onCard) {
  const face = Object.assign(card(crew, code), { ariaHidden: "true" });
  face.classList.add(...(look.marks ?? []));
  const node = button(`tile/${code}`, "tile", () => onCard(code), face, look.tag && tag(look.tag));
  node.ariaLabel = listed([spoken(crew, code), look.said]);
  node.dataset.tile = code;
  if (look.off) node.ariaDisabled = "true";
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
    const at = tiles.findIndex((each) => each === event.target);
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (at < 0 || !step) return;
    event.preventDefault();
    const below = `${suits[suits.indexOf(codes[at][0]) + step]}${codes[at][1]}`;
    tiles[/Left|Right/.test(event.key) ? at + step : codes.indexOf(below)]?.focus();
  };
  return labelled(node, "group", words("app.deck"));
}

/**
 * A choice that Python offers. One among cards opens a sheet with the deck.
 * @param {Session} session
 * @param {Menu} choice
 */
export function options(session, choice) {
  const { game } = session;
  const name = aloud(game, choice.title);
  const rows = choice.options.map(({ act, ...option }) => ({ ...option, run: () => session.act(act) }));
  if (!choice.cards) return pills(name, rows);
  const crew = crewOf(game);
  const take = (/** @type {string} */ code) => (closeSheet(), rows.find((row) => row.label === code)?.run());
  const offered = new Set(rows.map((row) => row.label));
  const now = String(rows.find((row) => row.chosen)?.label ?? "?");
  const unknown = () => offered.has("?") && button("unknown", "lined", () => take("?"), words("app.not-known"));
  const open = () =>
    openSheet(
      worded(game, choice.title),
      deck(crew, game.deal.deck, (code) => ({ off: !offered.has(code) }), take, unknown()),
    );
  const node = button(name, "pick", open, card(crew, now), make("span", "", worded(game, choice.title)));
  // The nodes are kept while they look the same, so they must differ when the options do.
  node.dataset.options = [...offered].join();
  return node;
}

/**
 * @param {Session} session
 * @param {Screen} screen
 * @param {string} label
 */
export const onward = (session, screen, label, ready = true) =>
  link(session.href(screen), ready ? "big" : "big quiet", label, shape("onward"));

/**
 * @param {Words} doing
 * @param {number | null} done
 * @param {Child} action
 */
export function progress(doing, done = null, action = null) {
  const text = starting ? words("app.doing.start") : textOf(doing);
  const bar = Object.assign(
    make("progress", ""),
    { ariaLabel: text },
    done === null || starting ? {} : { value: done },
  );
  return make("div", "busy", make("p", "", text), action, bar);
}

/**
 * @param {Child} text
 * @param {Child[]} actions
 */
export const notice = (text, ...actions) => make("div", "notice", make("p", "", text), ...actions);

/**
 * How far an inquiry has got, with the way to stop it or to go on.
 * @param {Session} session
 * @param {Inquiry<any>} inquiry
 */
export function progressOf(session, inquiry) {
  if (!inquiry.next) return null;
  const again = (/** @type {string} */ label) => button("inquiry", "lined", () => inquiry.resume(), label);
  const node = inquiry.error
    ? labelled(notice(worded(session.game, inquiry.error), again(words("app.try-again"))), "alert", words("app.failed"))
    : inquiry.cancelled
      ? notice(words("app.cancelled"), again(words("app.go-on")))
      : progress(
          inquiry.next.doing,
          inquiry.next.done,
          button("inquiry", "lined", () => inquiry.cancel(), words("app.cancel")),
        );
  node.dataset.inquiry = String(inquiry.number);
  return node;
}

/**
 * What stands in the way of a screen that needs Python's state, or nothing.
 * @param {Session} session
 */
export function obstacle(session) {
  const { game, state, trouble } = session;
  const retry = () => ((session.trouble = null), redraw());
  if (trouble) return notice(worded(game, trouble), button("retry", "lined", retry, words("app.try-again")));
  if (!state) return progress(say("app.doing.state"));
  const clear = () => button("clear", "lined", () => session.edit(keepOnlyTheDeal), words("app.impossible.clear"));
  if (state.fault)
    return notice(
      worded(game, say("app.impossible.game", { fault: state.fault })),
      hasMoreThanTheDeal(game) && clear(),
    );
  if (!state.gap && (!state.unsettled || session.screen === "tasks")) return null;
  const { screen, text } = state.gap ?? /** @type {const} */ ({ screen: "tasks", text: state.unsettled });
  return notice(
    worded(game, text),
    screen !== session.screen && link(session.href(screen), "lined", words("app.go-to", { screen })),
  );
}
