// Steps through a report: which line is shown, and where in it.
import { linesOf } from "./lines.js";
import { heading, panelsOf } from "./panels.js";
import { labelled, make, prose, shape } from "./pieces.js";
import { drawTable } from "./table.js";
import { textOf, words } from "./words.js";
/** @import { Line } from "./lines.js" */
/** @import { Crew, Frame, Report } from "./records.js" */
/** @typedef {"played" | "why" | "miss" | "win"} LineName */
/** @typedef {{line: LineName, at: number}} Place */

/** @type {(crew: Crew, frame: Frame) => (Node | string)[]} */
const captionOf = (crew, frame) => [
  make("span", ["label", frame.tone], prose(crew, frame.label)),
  " ",
  ...prose(crew, frame.text),
];

/** @param {KeyboardEvent} event */
function meantForOthers(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.defaultPrevented) return true;
  const focus = document.activeElement;
  const typing = focus instanceof HTMLElement && focus.isContentEditable;
  return typing || Boolean(focus?.closest("dialog, [role=dialog], textarea, select, input:not(.slider)"));
}

/**
 * Gives `node` the height of the tallest of `drafts`, so that what is below it stays under the thumb.
 * @param {HTMLElement} node
 * @param {HTMLElement[]} drafts
 */
function reserve(node, drafts) {
  const room = make("div", "", drafts);
  Object.assign(room.style, {
    position: "fixed",
    visibility: "hidden",
    width: `${node.getBoundingClientRect().width}px`,
  });
  node.after(room);
  node.style.minHeight = `${Math.max(...drafts.map((draft) => draft.getBoundingClientRect().height))}px`;
  room.remove();
}

/**
 * Fills `root`, and returns a function that removes the listeners.
 * @param {HTMLElement} root
 * @param {Report} report with a line or an argument
 * @param {object} [options]
 * @param {Place | null} [options.place] where to open, if the report has such a place
 * @param {(place: Place, frame: Frame) => void} [options.onPlace] is called on opening, and at each move
 * @param {HTMLElement | null} [options.action] is shown with the controls
 * @param {(HTMLElement | null)[]} [options.panels] are shown above the others
 */
export function mountReplay(root, report, { place, onPlace, action, panels: first = [] } = {}) {
  const { crew } = report;
  const lines = linesOf(report);
  const asked = lines.find((each) => each.name === place?.line && each.frames[place.at]);
  let line = asked ?? lines[0];
  let at = 0;
  /** @type {ReturnType<typeof panelsOf>} */
  let panels;

  const stops = () => (line.name === "why" ? [...line.frames.keys()] : line.tricks.map((row) => row.frame));
  const moves = [
    { way: "previous", trick: true, key: "Up", target: () => Math.max(0, ...stops().filter((end) => end < at)) },
    { way: "previous", trick: false, key: "Left", target: () => at - 1 },
    { way: "next", trick: false, key: "Right", target: () => at + 1 },
    { way: "next", trick: true, key: "Down", target: () => stops().find((end) => end > at) ?? Infinity },
  ];
  const buttons = moves.map(({ way, trick, target }) => {
    const button = make("button", `${way}-${trick ? "trick" : "card"}`, shape(trick ? "back-trick" : "back"));
    return Object.assign(button, { onclick: () => move(target()) });
  });
  const tabs = lines.map((each) =>
    Object.assign(make("button", "", prose(crew, each.title)), { onclick: () => choose(each, each.start) }),
  );
  const slider = Object.assign(make("input", "slider"), { type: "range", oninput: () => go(slider.valueAsNumber) });
  slider.setAttribute("aria-label", words("page.step"));
  const table = labelled(make("div", "table"), "group", words("page.table"));
  const caption = make("p", "caption");
  caption.setAttribute("role", "status");
  const preface = make("p", "preface");
  const controls = make("div", "controls", buttons.slice(0, 2), slider, buttons.slice(2));
  const stage = make(
    "div",
    "stage",
    (tabs.length > 1 || line.name === "miss") && labelled(make("div", "lines", tabs), "group", words("page.tabs")),
    preface,
    table,
    make("div", "desk", caption, controls, action && make("div", "action", action)),
  );
  const side = make("div");

  /** @param {number} target */
  function go(target) {
    const last = line.frames.length - 1;
    at = Math.max(0, Math.min(last, target));
    const frame = line.frames[at];
    drawTable(table, crew, line, frame);
    panels.markPlace(at);
    caption.replaceChildren(...captionOf(crew, frame));
    Object.assign(slider, { max: last, value: at });
    const label = textOf(frame.label);
    slider.setAttribute(
      "aria-valuetext",
      line.name === "why" ? label : words("page.place", { label, number: at, count: last }),
    );
    // Not `disabled`: a button that has the focus would lose it.
    buttons.forEach((button, n) =>
      button.setAttribute("aria-disabled", `${at === (moves[n].way === "next" ? last : 0)}`),
    );
    onPlace?.({ line: line.name, at }, frame);
  }

  /** @param {number} target */
  function move(target) {
    go(target);
    stage.scrollIntoView({ block: "nearest" });
  }

  function steady() {
    // The other frames show less than the end of their trick does.
    const fullest = line.frames.filter(
      (frame, n) => (frame.seat === null && !frame.lit) || frame.winner !== null || n === line.start,
    );
    const tables = fullest.map((frame) => {
      const draft = make("div", "table");
      drawTable(draft, crew, line, frame);
      return draft;
    });
    reserve(table, tables);
    reserve(
      caption,
      line.frames.map((frame) => make("p", "caption", captionOf(crew, frame))),
    );
  }

  /** @type {(chosen: Line, target: number) => void} */
  function choose(chosen, target) {
    line = chosen;
    const arguing = line.name === "why";
    tabs.forEach((tab, n) => tab.setAttribute("aria-pressed", `${lines[n] === line}`));
    panels = panelsOf(
      report,
      line,
      (step) => jump("why", step, ".steps button"),
      (frame) => jump(arguing ? "played" : line.name, frame, ".tricks button"),
    );
    panels.node.prepend(...first.filter((each) => each !== null));
    side.replaceChildren(panels.node);
    preface.replaceChildren(...prose(crew, line.preface));
    moves.forEach(({ way, trick, key }, n) => {
      const name = words("page.move", { to: `${way}-${trick ? "trick" : arguing ? "step" : "card"}` });
      Object.assign(buttons[n], { title: words("page.key", { move: name, key }), hidden: trick && arguing });
      buttons[n].setAttribute("aria-label", name);
    });
    labelled(controls, "group", words("page.controls", { arguing })).hidden = line.frames.length < 2;
    go(target);
    steady();
  }

  /**
   * Changing the line draws the lists anew, and the button of `list` that had the focus must get it back.
   * @type {(name: LineName, target: number, list: string) => void}
   */
  function jump(name, target, list) {
    const listed = () => [...side.querySelectorAll(list)].filter((each) => each instanceof HTMLElement);
    const focused = listed().findIndex((button) => button === document.activeElement);
    if (name === line.name) go(target);
    else choose(lines.find((each) => each.name === name) ?? line, target);
    listed()[focused]?.focus({ preventScroll: true });
    stage.scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const arrow = moves.find(({ key }) => event.key === `Arrow${key}`);
    const target = arrow ? arrow.target() : { Home: 0, End: Infinity }[event.key];
    if (target === undefined || line.frames.length < 2 || meantForOthers(event)) return;
    event.preventDefault();
    move(target);
  }

  root.replaceChildren(make("div", "replay", heading(report), stage, side));
  choose(line, asked && place ? place.at : line.start);
  // Nothing can be measured until the caller has put `root` on the page.
  const measuring = root.offsetWidth ? 0 : requestAnimationFrame(steady);
  document.addEventListener("keydown", onKey);
  window.addEventListener("resize", steady);
  return () => {
    cancelAnimationFrame(measuring);
    document.removeEventListener("keydown", onKey);
    window.removeEventListener("resize", steady);
  };
}
