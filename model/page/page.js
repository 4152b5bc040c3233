// Draws the steps of parts.py. Text from the story only ever becomes a text node.
"use strict";

const byId = (id) => document.getElementById(id);
const story = JSON.parse(byId("story").textContent);
const SUITS = { P: "pink", B: "blue", G: "green", Y: "yellow", R: story.terms.rocket };
const STATES = { open: "", done: "\u2713", missed: "\u2717" };
let line = story.lines[0];
let at = 0;

// `classes` may hold falsy entries, as may `children`.
function make(tag, classes, ...children) {
  const node = document.createElement(tag);
  node.className = [classes].flat().filter(Boolean).join(" ");
  node.append(...children.flat().filter(Boolean));
  return node;
}

function labelled(node, role, label) {
  node.setAttribute("role", role);
  node.setAttribute("aria-label", label);
  return node;
}

function shape(suit) {
  const space = byId("shapes").namespaceURI;
  const svg = document.createElementNS(space, "svg");
  svg.appendChild(document.createElementNS(space, "use")).setAttribute("href", suit === "R" ? `#${SUITS.R}` : `#${suit}`);
  svg.setAttribute("aria-hidden", "true");
  return svg;
}

const spoken = (code) => `${SUITS[code[0]]} ${code[1]}`;

// Each of `marks` is both a class and, with spaces for its dashes, a part of the label.
function card(code, ...marks) {
  marks = marks.filter(Boolean);
  const node = make("span", ["card", code[0], ...marks], make("b", "", code[1]), shape(code[0]));
  node.dataset.card = code;
  const label = [spoken(code), ...marks].join(", ").replaceAll("-", " ");
  return labelled(node, "img", label);
}

function prose(text) {
  return text
    .split(/\b([PBGY][1-9]|R[1-4])\b/)
    .map((part, n) => (n % 2 ? make("b", ["named", part[0]], shape(part[0]), part) : part));
}

function chip(task, state) {
  const face = task.card
    ? make("b", ["named", task.card[0]], shape(task.card[0]), task.card[1])
    : make("span", "words", task.text);
  const token = task.token && make("span", "token", task.token === "omega" ? "\u03a9" : task.token);
  const node = make("span", ["chip", state], face, token, make("span", "tick", STATES[state]));
  const what = task.card ? spoken(task.card) : task.text;
  return labelled(node, "img", `Task ${what}${task.token ? `, token ${task.token}` : ""}: ${state}`);
}

function chips(step, owner) {
  return line.chips.map((task, n) => task.owner === owner && chip(task, step.tasks[n]));
}

function hand(step, seat) {
  const held = (code) =>
    code &&
    card(
      code,
      step.face_down.includes(code) && "face-down",
      step.moved.includes(code) && "just-received",
      step.instead.includes(code) && "would-win",
    );
  if (seat !== story.jarvis) return make("div", "hand", step.hands[seat].map(held));
  const column = (pair) => make("div", "column", pair.map((c) => held(c) || make("span", "gap")));
  return make("div", "hand columns", step.columns.map(column));
}

function place(step, name, seat) {
  const won = step.won[seat];
  const head = make(
    "div",
    "head",
    make("bdi", "name", name),
    seat === story.commander && make("span", "commander", story.terms.commander),
    make("span", "won", `${won} ${won === 1 ? "trick" : "tricks"}`),
    make("span", "chips", chips(step, seat)),
  );
  const marks = [step.seat === seat && "active", step.winner === seat && "winner"];
  const node = make("div", ["seat", ...marks], head, hand(step, seat));
  node.style.setProperty("--area", `s${seat}`);
  return labelled(node, "group", name);
}

function trick(step) {
  const spots = step.table.map((code, seat) => {
    const wins = step.winner === seat;
    const blunder = code && code === step.blunder;
    const note = blunder ? "blunder" : wins ? "wins" : step.leader === seat && "led";
    const node = make(
      "div",
      ["spot", step.seat === seat && "fresh"],
      code ? card(code, wins && "winning", blunder && "blunder") : make("span", "gap"),
      note && make("span", ["note", note], note),
      make("bdi", "who", story.names[seat]),
    );
    node.style.setProperty("--area", `s${seat}`);
    return node;
  });
  return labelled(make("div", "trick", spots), "group", "The trick");
}

function row(entry, number) {
  const blunder = line.steps.at(-1).blunder;
  const cards = entry.cards.map((code) =>
    card(code, code === entry.winning_card && "winning", code === blunder && "blunder"),
  );
  const ticks = make("span", "ticks", STATES.done.repeat(entry.done));
  const button = make(
    "button",
    "",
    make("span", "number", `${number + 1}`),
    make("span", "cards", cards),
    make("bdi", "who", entry.text),
    entry.done && labelled(ticks, "img", `tasks done: ${entry.done}`),
  );
  button.onclick = () => go(entry.step);
  return make("li", "", button);
}

function fill(id, items) {
  byId(id).replaceChildren(...items);
  byId(id).parentNode.hidden = !items.length;
}

const sentences = (texts) => texts.map((text) => make("li", "", prose(text)));

function go(target) {
  const last = line.steps.length - 1;
  at = Math.max(0, Math.min(last, target));
  const step = line.steps[at];
  const unowned = chips(step, null).filter(Boolean);
  byId("table").replaceChildren(
    trick(step),
    ...story.names.map((name, seat) => place(step, name, seat)),
    ...(unowned.length ? [make("div", "unowned", "Tasks with no owner", unowned)] : []),
  );
  byId("caption").className = step.tone;
  byId("caption").replaceChildren(make("span", "label", step.label), " ", ...prose(step.text));
  Object.assign(byId("slider"), { max: last, value: at });
  byId("slider").setAttribute("aria-valuetext", `${step.label}, step ${at} of ${last}`);
  // Not `disabled`: a button that has the focus would lose it.
  for (const id of Object.keys(MOVES)) {
    byId(id).setAttribute("aria-disabled", at === (id.startsWith("next") ? last : 0));
  }
  const current = step.seat === null ? -1 : line.rows.findIndex((entry) => entry.step >= at);
  byId("tricks")
    .querySelectorAll("button")
    .forEach((button, n) => button.setAttribute("aria-current", n === current));
}

function choose(chosen) {
  line = chosen;
  tabs.forEach((tab, n) => tab.setAttribute("aria-pressed", story.lines[n] === line));
  fill("setup", sentences(line.setup));
  fill("tricks", line.rows.map(row));
  byId("controls").hidden = line.steps.length < 2;
  byId("table").classList.toggle("unplayed", !line.rows.length);
  go(line.start);
}

const trickEnds = () => line.rows.map((entry) => entry.step);
const MOVES = {
  "previous-trick": () => go(Math.max(0, ...trickEnds().filter((end) => end < at))),
  "previous-card": () => go(at - 1),
  "next-card": () => go(at + 1),
  "next-trick": () => go(trickEnds().find((end) => end > at) ?? Infinity),
};
const KEYS = {
  ArrowUp: MOVES["previous-trick"],
  ArrowLeft: MOVES["previous-card"],
  ArrowRight: MOVES["next-card"],
  ArrowDown: MOVES["next-trick"],
  Home: () => go(0),
  End: () => go(Infinity),
};

const tabs = story.lines.map((each) =>
  Object.assign(make("button", "", each.title), { onclick: () => choose(each) }),
);
for (const [id, move] of Object.entries(MOVES)) byId(id).onclick = move;
byId("slider").oninput = (event) => go(event.target.valueAsNumber);
document.addEventListener("keydown", (event) => {
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (modified || !KEYS[event.key] || line.steps.length < 2) return;
  event.preventDefault();
  KEYS[event.key]();
});

byId("verdict").replaceChildren(make("span", story.tone, story.verdict), ...prose(story.detail));
byId("remarks").replaceChildren(...prose(story.remarks.join(" ")));
byId("lines").replaceChildren(...tabs);
byId("lines").hidden = tabs.length < 2;
byId("table").dataset.seats = story.names.length;
byId("table").style.setProperty("--most", Math.max(...line.steps[0].hands.map((h) => h.length)));
fill("rules", sentences(story.rules));
choose(line);
