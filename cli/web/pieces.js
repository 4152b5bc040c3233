// The report, and the pieces that all of it is drawn with. Its text only ever becomes a text node.

export const byId = (id) => document.getElementById(id);
export const report = JSON.parse(byId("report").textContent);
export const { crew } = report;
const SUITS = { P: "pink", B: "blue", G: "green", Y: "yellow", R: crew.terms.rocket };
export const STATES = { open: "", done: "\u2713", failed: "\u2717" };

// `classes` may hold falsy entries, as may `children`.
export function make(tag, classes, ...children) {
  const node = document.createElement(tag);
  node.className = [classes].flat().filter(Boolean).join(" ");
  node.append(...children.flat().filter(Boolean));
  return node;
}

export function labelled(node, role, label) {
  node.setAttribute("role", role);
  node.setAttribute("aria-label", label);
  return node;
}

export function shape(suit) {
  const space = byId("shapes").namespaceURI;
  const svg = document.createElementNS(space, "svg");
  svg.appendChild(document.createElementNS(space, "use")).setAttribute("href", suit === "R" ? `#${SUITS.R}` : `#${suit}`);
  svg.setAttribute("aria-hidden", "true");
  return svg;
}

export const spoken = (code) => `${SUITS[code[0]]} ${code[1]}`;

// Each of `marks` is both a class and, with spaces for its dashes, a part of the label.
export function card(code, ...marks) {
  if (code === "?") return labelled(make("span", ["card", "unknown"], "?"), "img", "unknown card");
  marks = marks.filter(Boolean);
  const node = make("span", ["card", code[0], ...marks], make("b", "", code[1]), shape(code[0]));
  node.dataset.card = code;
  const label = [spoken(code), ...marks].join(", ").replaceAll("-", " ");
  return labelled(node, "img", label);
}

export function prose(text) {
  return text
    .split(/\b([PBGY][1-9]|R[1-4])\b/)
    .map((part, n) => (n % 2 ? make("b", ["named", part[0]], shape(part[0]), part) : part));
}

// What the line says of a card, such as "!", as a sign that a screen reader reads in words.
export function sign(line, code) {
  const mark = line.marks.cards.find((each) => each.card === code);
  return mark && labelled(make("span", "sign", mark.sign), "img", mark.words);
}

// The mark of a card that the step of an argument speaks of.
export const lit = (frame, code) => frame.lit?.includes(code) && "in-this-step";
