// Draws one frame of a line: the seats with their hands and tasks, and the trick.
import { byId, card, crew, labelled, lit, make, shape, sign, spoken, STATES } from "./pieces.js";

function chip(task, state, light) {
  const face = task.card
    ? make("b", ["named", task.card[0]], shape(task.card[0]), task.card[1])
    : make("span", "words", task.text);
  const token = task.token && make("span", "token", task.token === "omega" ? "\u03a9" : task.token);
  const node = make("span", ["chip", state, light], face, token, make("span", "tick", STATES[state]));
  const what = task.card ? spoken(task.card) : task.text;
  return labelled(node, "img", `Task ${what}${task.token ? `, token ${task.token}` : ""}: ${state}`);
}

function chips(line, frame, owner) {
  return line.tasks.map(
    (task, n) => task.judged && task.owner === owner && chip(task, frame.tasks[n], lit(frame, task.card)),
  );
}

function hand(frame, seat) {
  const held = (code) =>
    code &&
    card(
      code,
      frame.face_down.includes(code) && "face-down",
      frame.moved.includes(code) && "just-received",
      frame.instead.includes(code) && "would-win",
      lit(frame, code),
    );
  if (seat !== crew.dummy) return make("div", "hand", frame.hands[seat].map(held));
  const column = (pair) => make("div", "column", pair.map((c) => held(c) || make("span", "gap")));
  return make("div", "hand columns", frame.columns.map(column));
}

function place(line, frame, name, seat) {
  const won = frame.won[seat];
  const head = make(
    "div",
    "head",
    make("bdi", "name", name),
    seat === crew.commander && make("span", "commander", crew.terms.commander),
    make("span", "won", `${won} ${won === 1 ? "trick" : "tricks"}`),
    make("span", "chips", chips(line, frame, seat)),
  );
  const marks = [frame.seat === seat && "active", frame.winner === seat && "winner"];
  const node = make("div", ["seat", ...marks], head, hand(frame, seat));
  node.style.setProperty("--area", `s${seat}`);
  return labelled(node, "group", name);
}

function pile(line, frame) {
  const spot = (code) => make("div", "spot", card(code, code === frame.blunder && "blunder"), sign(line, code));
  const node = make("div", "trick pile", frame.pile.map(spot), make("span", "who", "a pile, in some order"));
  return labelled(node, "group", "The trick, whose order is not known");
}

function trick(line, frame) {
  if (frame.pile.length) return pile(line, frame);
  const spots = frame.table.map((code, seat) => {
    const wins = frame.winner === seat;
    const blunder = code && code === frame.blunder;
    const note = blunder ? "blunder" : wins ? "wins" : frame.leader === seat && "led";
    const node = make(
      "div",
      ["spot", frame.seat === seat && "fresh"],
      code ? card(code, wins && "winning", blunder && "blunder", lit(frame, code)) : make("span", "gap"),
      sign(line, code),
      note && make("span", ["note", note], note),
      make("bdi", "who", crew.names[seat]),
    );
    node.style.setProperty("--area", `s${seat}`);
    return node;
  });
  return labelled(make("div", "trick", spots), "group", "The trick");
}

export function drawTable(line, frame) {
  const unowned = chips(line, frame, null).filter(Boolean);
  byId("table").replaceChildren(
    trick(line, frame),
    ...crew.names.map((name, seat) => place(line, frame, name, seat)),
    ...(unowned.length ? [make("div", "unowned", "Tasks with no owner", unowned)] : []),
  );
  byId("table").classList.toggle("arguing", Boolean(frame.lit?.length));
}
