// The heading of a replay, and the lists beside its table.
import { card, labelled, make, prose, sign, TICKS } from "./pieces.js";
import { lit } from "./table.js";
import { named, say, words } from "./words.js";
/** @import { Line } from "./lines.js" */
/** @import { Child } from "./pieces.js" */
/** @import { Crew, Report, SetupStep, Topic, TrickRow, Words } from "./records.js" */

/** @type {(crew: Crew, seat: number | null, what: Words) => Child[]} */
const whose = (crew, seat, what) =>
  prose(crew, seat === null ? what : say("page.owner", { player: named(crew.names[seat]), what }));

/** @type {(crew: Crew, classes: string, text: Words | null) => Child} */
const paragraph = (crew, classes, text) => text && make("p", classes, prose(crew, text));

/** @type {(crew: Crew, classes: string, texts: Words[]) => Child} */
const sentences = (crew, classes, texts) =>
  texts.length
    ? make(
        "ul",
        classes,
        texts.map((text) => make("li", "", prose(crew, text))),
      )
    : null;

/** @type {(title: Child | Child[], ...children: Child[]) => HTMLElement} */
const panel = (title, ...children) => make("section", "panel", make("h2", "", title), children);

/** @type {(classes: string, buttons: HTMLElement[]) => HTMLElement} */
const choices = (classes, buttons) =>
  make(
    "ol",
    classes,
    buttons.map((button) => make("li", "", button)),
  );

/** @type {(crew: Crew, topic: Topic) => HTMLElement} */
const topicPanel = (crew, { title, text, points }) =>
  panel(prose(crew, title), paragraph(crew, "", text), sentences(crew, points.length > 1 ? "points" : "", points));

/** @type {(crew: Crew, step: SetupStep) => HTMLElement} */
function setupStep(crew, step) {
  const shares = step.shares.map(({ seat, what }) => make("li", "", whose(crew, seat, what)));
  return make("li", "", prose(crew, step.text), shares.length && make("ul", "", shares));
}

/** @type {(crew: Crew, line: Line, at: number, row: TrickRow, number: number) => HTMLElement[]} */
function trickRow(crew, line, at, row, number) {
  const blunder = line.frames.at(-1)?.blunder;
  const slots = row.cards.map((code) => {
    const marks = [code === row.winning_card && "winning", code === blunder && "blunder", lit(line.frames[at], code)];
    return make("span", "slot", card(crew, code, ...marks), sign(line.marks, code));
  });
  const credits = row.done.map((n) => {
    const { owner, name } = line.tasks[n];
    const tick = labelled(make("span", "mark", TICKS.done), "img", words("page.done"));
    return make("span", "credit", tick, " ", whose(crew, owner, name));
  });
  const cards = make("span", ["cards", row.pile && "pile"], slots);
  return [
    make("span", "number", `${number}`),
    row.pile ? labelled(cards, "group", words("page.pile-trick")) : cards,
    make("span", "who", make("bdi", "", row.winner === null ? words("page.unfinished") : crew.names[row.winner])),
    ...credits,
  ];
}

/** @param {Report} report */
export function heading({ crew, headline, clash, remarks, about, footnote, warnings }) {
  const asides = [...remarks, footnote].flatMap((each, n) => (each && n ? [" ", ...each] : (each ?? [])));
  return make(
    "div",
    "heading",
    make("h1", headline.tone, prose(crew, headline.said)),
    sentences(crew, "clash", clash),
    paragraph(crew, "remarks", asides.length ? asides : null),
    paragraph(crew, "about", about),
    sentences(crew, "warnings", warnings),
  );
}

/**
 * The lists that go with `line`, and a function that marks a frame's place in them.
 * @param {Report} report
 * @param {Line} line
 * @param {(step: number) => void} onStep is given the number of a step of the argument
 * @param {(frame: number) => void} onTrick is given the frame in which a trick ends
 */
export function panelsOf(report, line, onStep, onTrick) {
  const { crew, argument } = report;
  const steps = (line.name === "miss" ? [] : (argument?.steps ?? [])).map(({ text }, n) => {
    const button = make("button", "", make("span", "number", `${n + 1}`), make("span", "", prose(crew, text)));
    return Object.assign(button, { onclick: () => onStep(n + 1) });
  });
  const tricks = line.tricks.map((row) => Object.assign(make("button"), { onclick: () => onTrick(row.frame) }));
  const node = make(
    "div",
    "panels",
    argument && steps.length && panel(prose(crew, argument.title), choices("steps", steps)),
    line.setup.length &&
      panel(
        words("title.setup"),
        make(
          "ul",
          "setup",
          line.setup.map((step) => setupStep(crew, step)),
        ),
      ),
    tricks.length &&
      panel(
        words("page.tricks"),
        choices("tricks", tricks),
        paragraph(crew, "ending", line.ending),
        paragraph(crew, "legend", line.marks.legend),
      ),
    [...report.topics, ...report.notes].map((topic) => topicPanel(crew, topic)),
  );

  // The buttons are kept from frame to frame, since one of them may have the focus.
  /** @param {number} at */
  function markPlace(at) {
    const arguing = line.name === "why";
    const current = arguing || line.frames[at].seat === null ? -1 : line.tricks.findIndex((row) => row.frame >= at);
    tricks.forEach((button, n) => {
      button.replaceChildren(...trickRow(crew, line, at, line.tricks[n], n + 1));
      button.setAttribute("aria-current", `${n === current}`);
    });
    steps.forEach((button, n) => button.setAttribute("aria-current", arguing && n + 1 === at ? "step" : "false"));
    node.classList.toggle("arguing", Boolean(line.frames[at].lit?.length));
  }
  return { node, markPlace };
}
