// Draws one frame of a line: the seats with their hands and tasks, and the trick.
import { patch } from "./patch.js";
import { card, chip, labelled, make, prose, sign, suitName } from "./pieces.js";
import { icon, joined, say, words } from "./words.js";
/** @import { Card, Crew, Frame, Play } from "./records.js" */

/**
 * What is said of the moment, in a game that goes on.
 * @typedef {object} Now
 * @property {number | null} seat who is to play
 * @property {Record<Card, string>} marks a class for a card, such as "would-win" or "would-lose"
 * @property {string[][]} out for each seat, the suits that it is out of
 */
/** @typedef {Frame & {lit?: Card[]}} LitFrame `lit` are the cards that a step of an argument speaks of */
/** @typedef {Pick<Play, "tasks" | "marks" | "frames">} TableLine */
/** @typedef {{crew: Crew, line: TableLine, frame: LitFrame, now?: Now | null}} Scene */

/** @type {(frame: LitFrame, code: Card) => string | false} */
export const lit = (frame, code) => Boolean(frame.lit?.includes(code)) && "in-this-step";

/** @type {(scene: Scene, owner: number | null | "aside") => HTMLElement[]} */
function chips({ crew, line, frame }, owner) {
  return (frame.labels.length ? frame.labels : line.tasks).flatMap((task, n) => {
    if ((task.judged ? task.owner : "aside") !== owner) return [];
    const node = chip(crew, task, task.judged ? frame.tasks[n] : "open");
    node.classList.toggle("in-this-step", frame.changed.includes(n) || Boolean(lit(frame, task.card)));
    return [node];
  });
}

/** @type {(scene: Scene, code: Card) => HTMLElement} */
function heldCard({ crew, frame, now }, code) {
  const shown = frame.shown.find((each) => each.card === code);
  const face = card(
    crew,
    code,
    frame.face_down.includes(code) && "face-down",
    frame.moved.includes(code) && "just-received",
    now?.marks[code] ?? (frame.instead.includes(code) && "would-win"),
    shown && (shown.mark ? `shown-as-${shown.mark}` : "shown"),
    lit(frame, code),
  );
  face.classList.toggle("dimmed", Boolean(frame.lit?.length && !lit(frame, code)));
  return face;
}

/** @param {number} count */
function fan(count) {
  const backs = Array.from({ length: Math.min(count, 3) }, () => make("span", "fan-card"));
  return labelled(make("div", "fan", backs, make("b", "", `${count}`)), "img", words("page.unknown-cards", { count }));
}

/** @type {(scene: Scene, seat: number) => HTMLElement} */
function hand(scene, seat) {
  const { crew, frame } = scene;
  const held = frame.hands[seat];
  if (seat === crew.dummy) {
    const columns = frame.columns.map((pair) =>
      make(
        "div",
        "column",
        pair.map((code) => (code ? heldCard(scene, code) : make("span", "gap"))),
      ),
    );
    return make("div", "hand columns", columns);
  }
  if (held.length && held.every((code) => code === "?")) return fan(held.length);
  return make(
    "div",
    "hand",
    held.map((code) => heldCard(scene, code)),
  );
}

/** @type {(scene: Scene, seat: number) => HTMLElement} */
function seatOf(scene, seat) {
  const { crew, frame, now } = scene;
  const won = frame.won[seat];
  const toPlay = now?.seat === seat;
  const head = make(
    "div",
    "head",
    make("bdi", "name", crew.names[seat]),
    seat === crew.commander && make("span", "commander", words(`term.${crew.terms.commander}`)),
    frame.roles.includes(seat) && make("span", "commander", words("page.chosen")),
    make("span", "won", words("page.won", { count: won })),
    toPlay && make("span", "note turn", words("page.to-play")),
  );
  const shown = frame.shown
    .filter((each) => each.seat === seat)
    .map((each) =>
      make("span", "shows", prose(crew, say("page.shows", { card: icon(each.card), mark: each.mark ?? "" }))),
    );
  const suits = (now?.out[seat] ?? []).map((suit) => suitName(crew, suit));
  const hatched = seat === crew.dummy && frame.face_down.length;
  const node = make(
    "div",
    ["seat", toPlay ? "to-play" : !now && frame.seat === seat && "active", frame.winner === seat && "winner"],
    head,
    shown,
    suits.length && make("span", "shows out", words("page.out", { suits: joined("and", suits) })),
    chips(scene, seat),
    hand(scene, seat),
    hatched && make("p", "hatching", words("page.hatching")),
  );
  node.style.setProperty("--area", `s${seat}`);
  return labelled(node, "group", crew.names[seat]);
}

/** @param {Scene} scene */
function pile({ crew, line, frame }) {
  const cards = frame.pile.map((code) =>
    make("div", "piled", card(crew, code, code === frame.blunder && "blunder"), sign(line.marks, code)),
  );
  const node = make("div", "trick pile", cards, make("span", "order", words("page.pile")));
  return labelled(node, "group", words("page.pile-trick"));
}

/** @param {Scene} scene */
function trick({ crew, line, frame }) {
  const spots = frame.table.map((code, seat) => {
    const wins = frame.winner === seat;
    const blunder = code && code === frame.blunder && "blunder";
    const node = make(
      "div",
      ["spot", frame.seat === seat && "fresh"],
      make(
        "span",
        "over",
        frame.leader === seat && make("span", "note", words("page.led")),
        wins && make("span", "note wins", words("page.wins")),
      ),
      code ? card(crew, code, wins && "winning", blunder, lit(frame, code)) : make("span", "gap"),
      make("span", "under", blunder && make("span", "note blunder", words("page.lost-it")), sign(line.marks, code)),
    );
    node.style.setProperty("--area", `s${seat}`);
    return code ? labelled(node, "group", words("page.played-by", { player: crew.names[seat] })) : node;
  });
  return labelled(make("div", "trick", spots), "group", words("page.trick"));
}

/**
 * @param {HTMLElement} node of class "table"
 * @param {Crew} crew
 * @param {TableLine} line
 * @param {LitFrame} frame
 * @param {Now | null} [now]
 */
export function drawTable(node, crew, line, frame, now) {
  const scene = { crew, line, frame, now };
  const frames = [frame, ...line.frames];
  const inPlay = now || frames.some((each) => each.fallen);
  const [unowned, aside] = [chips(scene, null), chips(scene, "aside")];
  const goals = crew.goals.map((goal) => make("p", "goal", make("b", "", words("page.goal")), " ", prose(crew, goal)));
  const felt = make(
    "div",
    ["felt", !inPlay && "unplayed"],
    inPlay && (frame.pile.length ? pile(scene) : trick(scene)),
    crew.names.map((_, seat) => seatOf(scene, seat)),
    unowned.length && make("div", "unowned", words("page.unowned"), unowned),
    aside.length && make("div", "unowned aside", words("page.aside"), aside),
  );
  felt.dataset.seats = `${crew.names.length}`;
  felt.style.setProperty("--seats", felt.dataset.seats);
  // Cards keep their width as the hands run down.
  const sizes = frames.flatMap((each) =>
    each.hands.filter((_, seat) => seat !== crew.dummy).map((held) => held.length),
  );
  felt.style.setProperty("--most", `${Math.max(1, ...sizes)}`);
  patch(node, [...goals, felt]);
}
