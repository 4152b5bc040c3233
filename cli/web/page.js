// Draws a Report of cli/report/records.py. Its text only ever becomes a text node.
"use strict";

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("report").textContent);
const { crew, headline } = report;
const lines = [report.played, report.win].filter(Boolean);
const SUITS = { P: "pink", B: "blue", G: "green", Y: "yellow", R: crew.terms.rocket };
const STATES = { open: "", done: "\u2713", failed: "\u2717" };
let line = lines[0];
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

function chips(frame, owner) {
  return line.tasks.map((task, n) => task.owner === owner && chip(task, frame.tasks[n]));
}

function hand(frame, seat) {
  const held = (code) =>
    code &&
    card(
      code,
      frame.face_down.includes(code) && "face-down",
      frame.moved.includes(code) && "just-received",
      frame.instead.includes(code) && "would-win",
    );
  if (seat !== crew.dummy) return make("div", "hand", frame.hands[seat].map(held));
  const column = (pair) => make("div", "column", pair.map((c) => held(c) || make("span", "gap")));
  return make("div", "hand columns", frame.columns.map(column));
}

function place(frame, name, seat) {
  const won = frame.won[seat];
  const head = make(
    "div",
    "head",
    make("bdi", "name", name),
    seat === crew.commander && make("span", "commander", crew.terms.commander),
    make("span", "won", `${won} ${won === 1 ? "trick" : "tricks"}`),
    make("span", "chips", chips(frame, seat)),
  );
  const marks = [frame.seat === seat && "active", frame.winner === seat && "winner"];
  const node = make("div", ["seat", ...marks], head, hand(frame, seat));
  node.style.setProperty("--area", `s${seat}`);
  return labelled(node, "group", name);
}

function trick(frame) {
  const spots = frame.table.map((code, seat) => {
    const wins = frame.winner === seat;
    const blunder = code && code === frame.blunder;
    const note = blunder ? "blunder" : wins ? "wins" : frame.leader === seat && "led";
    const node = make(
      "div",
      ["spot", frame.seat === seat && "fresh"],
      code ? card(code, wins && "winning", blunder && "blunder") : make("span", "gap"),
      note && make("span", ["note", note], note),
      make("bdi", "who", crew.names[seat]),
    );
    node.style.setProperty("--area", `s${seat}`);
    return node;
  });
  return labelled(make("div", "trick", spots), "group", "The trick");
}

const named = (seat) => [make("bdi", "", crew.names[seat]), ": "];

function credit(task) {
  const mark = labelled(make("span", "mark", STATES.done), "img", "done");
  return make("span", "credit", mark, " ", named(task.owner), prose(task.text || task.name));
}

function setupStep({ text, shares }) {
  const share = ({ seat, name, text }) =>
    make("li", "", named(seat), prose(text || name), text && [" ", make("span", "id", name)]);
  return make("li", "", prose(text), shares.length && make("ul", "", shares.map(share)));
}

function row(entry, number) {
  const blunder = line.frames.at(-1).blunder;
  const cards = entry.cards.map((code) =>
    card(code, code === entry.winning_card && "winning", code === blunder && "blunder"),
  );
  const button = make(
    "button",
    "",
    make("span", "number", `${number + 1}`),
    make("span", "cards", cards),
    make("bdi", "who", crew.names[entry.winner] ?? "unfinished"),
    entry.done.map((n) => credit(line.tasks[n])),
  );
  button.onclick = () => go(entry.frame);
  return make("li", "", button);
}

function fill(id, items) {
  byId(id).replaceChildren(...items);
  byId(id).parentNode.hidden = !items.length;
}

const sentences = (texts) => texts.map((text) => make("li", "", prose(text)));

function go(target) {
  const last = line.frames.length - 1;
  at = Math.max(0, Math.min(last, target));
  const frame = line.frames[at];
  const unowned = chips(frame, null).filter(Boolean);
  byId("table").replaceChildren(
    trick(frame),
    ...crew.names.map((name, seat) => place(frame, name, seat)),
    ...(unowned.length ? [make("div", "unowned", "Tasks with no owner", unowned)] : []),
  );
  byId("caption").className = frame.tone;
  byId("caption").replaceChildren(make("span", "label", frame.label), " ", ...prose(frame.text));
  Object.assign(byId("slider"), { max: last, value: at });
  byId("slider").setAttribute("aria-valuetext", `${frame.label}, step ${at} of ${last}`);
  // Not `disabled`: a button that has the focus would lose it.
  for (const id of Object.keys(MOVES)) {
    byId(id).setAttribute("aria-disabled", at === (id.startsWith("next") ? last : 0));
  }
  const current = frame.seat === null ? -1 : line.tricks.findIndex((entry) => entry.frame >= at);
  byId("tricks")
    .querySelectorAll("button")
    .forEach((button, n) => button.setAttribute("aria-current", n === current));
}

function choose(chosen) {
  line = chosen;
  tabs.forEach((tab, n) => tab.setAttribute("aria-pressed", lines[n] === line));
  fill("setup", line.setup.map(setupStep));
  fill("tricks", line.tricks.map(row));
  byId("controls").hidden = line.frames.length < 2;
  byId("table").classList.toggle("unplayed", !line.tricks.length);
  go(line.start);
}

const trickEnds = () => line.tricks.map((entry) => entry.frame);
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

const tabs = lines.map((each) =>
  Object.assign(make("button", "", each.title), { onclick: () => choose(each) }),
);
for (const [id, move] of Object.entries(MOVES)) byId(id).onclick = move;
byId("slider").oninput = (event) => go(event.target.valueAsNumber);
document.addEventListener("keydown", (event) => {
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (modified || !KEYS[event.key] || line.frames.length < 2) return;
  event.preventDefault();
  KEYS[event.key]();
});

byId("verdict").replaceChildren(make("span", headline.tone, headline.verdict), ...prose(headline.detail));
byId("remarks").replaceChildren(...prose([...report.remarks, ...report.warnings, `${report.about}.`].join(" ")));
byId("lines").replaceChildren(...tabs);
byId("lines").hidden = tabs.length < 2;
byId("table").dataset.seats = crew.names.length;
byId("table").style.setProperty("--most", Math.max(...line.frames[0].hands.map((h) => h.length)));
fill("rules", sentences(report.rules));
byId("notes").replaceChildren(
  ...report.notes.map((note) =>
    make("section", "", make("h2", "", note.title), note.text && make("p", "", prose(note.text)), make("ul", "", sentences(note.points))),
  ),
);
choose(line);
