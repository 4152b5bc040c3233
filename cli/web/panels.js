// Draws the heading, and the lists beside the table.
import { byId, card, crew, labelled, lit, make, prose, report, sign, STATES } from "./pieces.js";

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

function row(line, frame, entry, number) {
  const blunder = line.frames.at(-1).blunder;
  const cards = entry.cards.map((code) => {
    const marks = [code === entry.winning_card && "winning", code === blunder && "blunder", lit(frame, code)];
    return make("span", "slot", card(code, ...marks), sign(line, code));
  });
  return [
    make("span", "number", `${number + 1}`),
    entry.pile ? labelled(make("span", "cards pile", cards), "group", "a pile, in some order") : make("span", "cards", cards),
    make("bdi", "who", crew.names[entry.winner] ?? "unfinished"),
    ...entry.done.map((n) => credit(line.tasks[n])),
  ];
}

function fill(id, items) {
  byId(id).replaceChildren(...items);
  byId(id).parentNode.hidden = !items.length;
}

const sentences = (texts) => texts.map((text) => make("li", "", prose(text)));

const paragraph = (text) => text && make("p", "", prose(text));
const choice = (onclick, ...children) => make("li", "", Object.assign(make("button", "", ...children), { onclick }));

function topic({ title, text, points }) {
  return make("section", "", make("h2", "", title), paragraph(text), points.length && make("ul", points.length > 1 && "points", sentences(points)));
}

function say(id, text) {
  byId(id).replaceChildren(...prose(text));
  byId(id).hidden = !text;
}

// All that is the same for every line. `onStep` is given the number of a step of the argument.
export function drawReport(onStep) {
  const { headline, argument } = report;
  byId("verdict").replaceChildren(make("span", headline.tone, headline.verdict), ...prose(headline.detail));
  for (const id of ["clash", "warnings"]) {
    byId(id).replaceChildren(...sentences(report[id]));
    byId(id).hidden = !report[id].length;
  }
  say("remarks", [...report.remarks, report.about && `${report.about}.`, report.footnote].filter(Boolean).join(" "));
  say("why", argument?.title ?? "");
  const step = ({ text }, n) => choice(() => onStep(n + 1), make("span", "number", `${n + 1}`), make("span", "", prose(text)));
  fill("steps", argument?.steps.map(step) ?? []);
  fill("rules", sentences(report.rules));
  byId("topics").replaceChildren(...report.topics.map(topic));
  byId("notes").replaceChildren(...report.notes.map(topic));
}

// `onTrick` is given the frame in which a trick ends.
export function drawLine(line, onTrick) {
  fill("setup", line.setup.map(setupStep));
  fill("tricks", line.tricks.map((entry) => choice(() => onTrick(entry.frame))));
  say("preface", line.preface);
  say("ending", line.ending);
  say("legend", line.marks.legend);
}

// The buttons are kept from frame to frame, since one of them may have the focus.
export function drawPlace(line, at) {
  const frame = line.frames[at];
  const playing = !line.argued && frame.seat !== null;
  const current = playing ? line.tricks.findIndex((entry) => entry.frame >= at) : -1;
  byId("tricks").querySelectorAll("button").forEach((button, n) => {
    button.replaceChildren(...row(line, frame, line.tricks[n], n));
    button.setAttribute("aria-current", n === current);
  });
  byId("tricks").classList.toggle("arguing", Boolean(frame.lit?.length));
  byId("steps").querySelectorAll("button").forEach((button, n) => {
    button.setAttribute("aria-current", line.argued && n + 1 === at ? "step" : false);
  });
}
