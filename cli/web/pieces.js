// The pieces that everything is drawn with. Text only ever becomes a text node.
/** @import { Card, Crew, Marks, TaskLabel } from "./report.js" */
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

/** @type {(crew: Crew, code: Card) => string} */
export const spoken = (crew, code) =>
  code === "?" ? "unknown card" : `${COLOURS[code[0]] ?? crew.terms.rocket} ${code[1]}`;

/**
 * @param {Crew} crew
 * @param {Card} code
 * @param {(string | Nothing)[]} marks each both a class and, with spaces for dashes, part of the label
 */
export function card(crew, code, ...marks) {
  const known = code !== "?";
  const face = known ? [make("b", "", code[1]), suitShape(crew, code)] : "?";
  const node = make("span", ["card", known ? code[0] : "unknown", ...marks], face);
  if (known) node.dataset.card = code;
  const label = [spoken(crew, code), ...marks].filter(Boolean).join(", ");
  return labelled(node, "img", label.replaceAll("-", " "));
}

/**
 * `text`, with an icon for each card. A name is never a card, and keeps its direction to itself.
 * @param {Crew} crew
 * @param {string} text
 * @returns {(HTMLElement | string)[]}
 */
export function prose(crew, text) {
  const names = [...crew.names].sort((a, b) => b.length - a.length).filter(Boolean);
  const escaped = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const words = [...escaped, "[PBGY][1-9]", "R[1-4]"].join("|");
  return text.split(new RegExp(`(?<![\\p{L}\\p{N}])(${words})(?![\\p{L}\\p{N}])`, "u")).map((part, n) => {
    if (n % 2 === 0) return part;
    return names.includes(part) ? make("bdi", "", part) : make("b", ["named", part[0]], suitShape(crew, part), part);
  });
}

/**
 * @param {Crew} crew
 * @param {TaskLabel} task
 * @param {string} state "open", "done" or "failed"
 */
export function chip(crew, task, state) {
  const face = task.card
    ? make("b", ["named", task.card[0]], suitShape(crew, task.card), task.card[1])
    : make("span", "words", task.text);
  const former = typeof task.former === "number" && crew.names[task.former];
  const node = make(
    "span",
    ["chip", state],
    face,
    task.token && make("span", "token", task.token === "omega" ? "\u03a9" : task.token),
    former && make("span", "former", "was ", make("bdi", "", former), "'s"),
    make("span", "tick", TICKS[state]),
  );
  const parts = [task.card ? spoken(crew, task.card) : task.text, task.token && `token ${task.token}`, former && `was ${former}'s`];
  return labelled(node, "img", `Task ${parts.filter(Boolean).join(", ")}: ${state}`);
}

/**
 * What a line says of a card, such as "!", as a sign that a screen reader reads in words.
 * @param {Marks} marks
 * @param {Card | null} code
 */
export function sign(marks, code) {
  const mark = marks.cards.find((each) => each.card === code);
  return mark && labelled(make("span", ["sign", mark.tone], mark.sign), "img", mark.words);
}
