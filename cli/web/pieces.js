// The pieces that everything is drawn with. Text only ever becomes a text node.
import { listed, named, say, textOf, words } from "./words.js";
/** @import { Card, Crew, Marks, TaskLabel, Words } from "./records.js" */
/** @typedef {false | 0 | null | undefined} Nothing */
/** @typedef {Node | string | Nothing} Child */

/** @type {Record<string, string>} */
const COLOURS = { P: "pink", B: "blue", G: "green", Y: "yellow" };
/** @type {Record<string, string>} */
export const TICKS = { open: "", done: "\u2713", failed: "\u2717" };

/**
 * Falsy classes and children are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Nothing | (string | Nothing)[]} [classes]
 * @param {(Child | Child[])[]} children
 */
export function make(tag, classes, ...children) {
  const node = document.createElement(tag);
  node.className = [classes].flat().filter(Boolean).join(" ");
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

/**
 * @template {Element} Labelled
 * @param {Labelled} node
 * @param {string} role
 * @param {string} label
 */
export function labelled(node, role, label) {
  node.setAttribute("role", role);
  node.setAttribute("aria-label", label);
  return node;
}

/** @param {string} id of a symbol, such as those of shapes.svg */
export function shape(id) {
  const space = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(space, "svg");
  svg.appendChild(document.createElementNS(space, "use")).setAttribute("href", `#${id}`);
  svg.setAttribute("aria-hidden", "true");
  return svg;
}

/** @type {(crew: Crew, code: Card) => SVGElement} */
const suitShape = (crew, code) => shape(code[0] === "R" ? crew.terms.rocket : code[0]);

/** @type {(crew: Crew, suit: string) => Words} */
export const suitName = (crew, suit) => say(`suit.${COLOURS[suit] ?? crew.terms.rocket}`);

/** @type {(crew: Crew, code: Card) => string} */
export const spoken = (crew, code) =>
  code === "?" ? words("page.unknown-card") : words("page.card", { suit: suitName(crew, code[0]), rank: code[1] });

/**
 * @param {Crew} crew
 * @param {Card} code
 * @param {(string | Nothing)[]} marks each both a class and a part of the label
 */
export function card(crew, code, ...marks) {
  const known = code !== "?";
  const face = known ? [make("b", "", code[1]), suitShape(crew, code)] : "?";
  const node = make("span", ["card", known ? code[0] : "unknown", ...marks], face);
  if (known) node.dataset.card = code;
  return labelled(
    node,
    "img",
    listed([spoken(crew, code), ...marks.map((mark) => (mark ? words(`page.card.${mark}`) : null))]),
  );
}

/**
 * `said`, with an icon for each card. A name keeps its direction to itself.
 * @param {Crew} crew
 * @param {Words | null} said
 * @returns {(HTMLElement | string)[]}
 */
export function prose(crew, said) {
  return (said ?? []).map((span) => {
    if (typeof span === "string") return span;
    const [kind, text] = span;
    if (kind === "card") return make("b", ["named", text[0]], suitShape(crew, text), text);
    return make(/** @type {const} */ ({ name: "bdi", code: "code", strong: "strong" })[kind], "", text);
  });
}

/**
 * @param {Crew} crew
 * @param {TaskLabel} task
 * @param {string} state "open", "done" or "failed"
 */
export function chip(crew, task, state) {
  const seen = task.card && task.card !== "?";
  const face = seen
    ? make("b", ["named", task.card[0]], suitShape(crew, task.card), task.card[1])
    : make("span", "words", textOf(task.name));
  const former = typeof task.former === "number" && say("page.former", { player: named(crew.names[task.former]) });
  const node = make(
    "span",
    ["chip", state],
    face,
    task.token && make("span", "token", task.token === "omega" ? "\u03a9" : task.token),
    former && make("span", "former", prose(crew, former)),
    make("span", "tick", TICKS[state]),
  );
  const token = task.token && words("page.token", { token: task.token === "omega" ? say("name.omega") : task.token });
  const parts = [seen ? spoken(crew, task.card) : textOf(task.name), token, former && textOf(former)];
  return labelled(node, "img", words("page.task", { task: listed(parts), state }));
}

/**
 * What a line says of a card, such as "!", as a sign that a screen reader reads in words.
 * @param {Marks} marks
 * @param {Card | null} code
 */
export function sign(marks, code) {
  const mark = marks.cards.find((each) => each.card === code);
  return mark && labelled(make("span", ["sign", mark.tone], textOf(mark.sign)), "img", textOf(mark.words));
}
