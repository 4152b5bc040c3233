// Steps through a Report of cli/report/records.py: which line is shown, and where in it.
import { drawLine, drawPlace, drawReport } from "./panels.js";
import { byId, crew, make, prose, report } from "./pieces.js";
import { drawTable } from "./table.js";

// An argument is stepped through like a line, but its table stands still.
function asLine({ title, steps, table, tasks, tricks }) {
  const frames = steps.map(({ text, cards }, n) => {
    return { ...table, label: `Step ${n + 1} of ${steps.length}`, text, tone: "plain", seat: null, moved: [], lit: cards };
  });
  const rest = { setup: report.passes, marks: { cards: [], legend: "" }, preface: "", ending: "" };
  return { ...rest, title, tasks, tricks, frames: [table, ...frames], start: 1, argued: true };
}

const { played, miss, win } = report;
const why = report.argument && asLine(report.argument);
// A review opens at its blunder, and any other loss at its reason.
const reviewed = played?.frames.at(-1).blunder;
const begun = played?.frames.length > 1 || !(why || miss);
const lines = (reviewed ? [played, why, win] : [why, miss, begun && played, win]).filter(Boolean);
let line = lines[0];
let at = 0;

const caption = (frame) => [make("span", "label", frame.label), " ", ...prose(frame.text)];

function go(target) {
  const last = line.frames.length - 1;
  at = Math.max(0, Math.min(last, target));
  const frame = line.frames[at];
  drawTable(line, frame);
  drawPlace(line, at);
  byId("caption").className = frame.tone;
  byId("caption").replaceChildren(...caption(frame));
  Object.assign(byId("slider"), { max: last, value: at });
  byId("slider").setAttribute("aria-valuetext", line.argued ? frame.label : `${frame.label}, step ${at} of ${last}`);
  // Not `disabled`: a button that has the focus would lose it.
  for (const id of Object.keys(MOVES)) {
    byId(id).setAttribute("aria-disabled", at === (id.startsWith("next") ? last : 0));
  }
}

function choose(chosen) {
  line = chosen;
  tabs.forEach((tab, n) => tab.setAttribute("aria-pressed", lines[n] === line));
  drawLine(line, (frame) => show(line.argued ? played : line, frame));
  byId("steps").parentNode.hidden = !why || line === miss;
  const unit = line.argued ? "step" : "card";
  for (const [id, name, key] of [["previous-card", "Previous", "left"], ["next-card", "Next", "right"]]) {
    byId(id).setAttribute("aria-label", `${name} ${unit}`);
    byId(id).title = `${name} ${unit} (${key} arrow)`;
  }
  byId("previous-trick").hidden = byId("next-trick").hidden = Boolean(line.argued);
  byId("controls").setAttribute("aria-label", `Step through the ${line.argued ? "argument" : "line"}`);
  byId("controls").hidden = line.frames.length < 2;
  // Steps differ much in length, and the buttons must not move from under the pointer.
  byId("room").replaceChildren(...(line.argued ? line.frames : []).map((frame) => make("p", "", caption(frame))));
  byId("table").classList.toggle("unplayed", line.frames.every((frame) => ![...frame.table, ...frame.pile].some(Boolean)));
  go(line.start);
}

// Changing the line draws the tricks anew, and the one that had the focus must get it back.
function show(chosen, target) {
  const focused = [...byId("tricks").querySelectorAll("button")].indexOf(document.activeElement);
  if (chosen !== line) choose(chosen);
  byId("tricks").querySelectorAll("button")[focused]?.focus();
  go(target);
}

// On a phone the cards that light up may be under the caption, or far above the list of steps.
function reveal() {
  if (line.argued) byId("play").scrollIntoView({ block: "end" });
}

const stops = () => (line.argued ? [...line.frames.keys()] : line.tricks.map((entry) => entry.frame));
const MOVES = {
  "previous-trick": () => go(Math.max(0, ...stops().filter((end) => end < at))),
  "previous-card": () => go(at - 1),
  "next-card": () => go(at + 1),
  "next-trick": () => go(stops().find((end) => end > at) ?? Infinity),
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
for (const id of ["controls", "steps"]) byId(id).addEventListener("click", reveal);
byId("slider").oninput = (event) => go(event.target.valueAsNumber);
document.addEventListener("keydown", (event) => {
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (modified || !KEYS[event.key] || line.frames.length < 2) return;
  event.preventDefault();
  KEYS[event.key]();
  reveal();
});

drawReport((step) => show(why, step));
byId("lines").replaceChildren(...tabs);
byId("lines").hidden = tabs.length < 2;
byId("table").dataset.seats = crew.names.length;
byId("table").style.setProperty("--most", Math.max(...(played ?? line).frames[0].hands.map((h) => h.length)));
choose(line);
