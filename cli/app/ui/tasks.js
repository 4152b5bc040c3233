// The screen for the tasks, and all else that is settled before the first card.
/** @import { Session } from "./session.js" */
/** @import { Game, Player, Task } from "./types.js" */
import { keyed } from "../../web/patch.js";
import { card, make, shape } from "../../web/pieces.js";
import { say, words } from "../../web/words.js";
import { boxOf, pageOf, seatingOf, taskCard } from "./catalogue.js";
import { afterTheTasks, beforeTheTasks } from "./choices.js";
import { aloud, crewOf, worded } from "./crew.js";
import { takeFromRow } from "./gaps.js";
import { actButton, adviceFor, helpLine, reasons } from "./help.js";
import { closeSheet, openSheet, toast } from "./notices.js";
import { redraw } from "./redraw.js";
import {
  giveTask,
  isPicked,
  liesFaceDown,
  oneTaker,
  removeTask,
  fillGap,
  rowsToEdit,
  tallyOf,
  taskName,
  tasksOf,
  tokensOf,
} from "./set-up.js";
import { gapOf, openIn } from "./stated.js";
import { findTasks, points } from "./task-search.js";
import { faultOf, obstacle } from "./waiting.js";
import {
  body,
  button,
  deck,
  dock,
  field,
  iconButton,
  note,
  notice,
  onward,
  pills,
  playerOptions,
  title,
} from "./widgets.js";

const tokenFace = (/** @type {string | null} */ token) => (token === "omega" ? "Ω" : (token ?? "–"));

/** @type {(session: Session, number: number, tapped: boolean) => void} */
function remove(session, number, tapped) {
  const { game } = session;
  const tasks = tasksOf(game);
  const change = (/** @type {Game} */ copy, closing = false) => {
    removeTask(copy, number);
    if (closing) copy.tasks.splice(tasks.length - 1, 0, ...copy.tasks.splice(number, 1));
  };
  const ordered = pageOf(game).tasks !== null && tokensOf(game).some(Boolean);
  const row = tasks.map((task) => task.card);
  const fresh = tapped && tasks.every((task) => task.owner === null);
  if (ordered && row.slice(number + 1).some(Boolean)) return takeFromRow(session, row, number, change, fresh);
  session.edit(change);
  const undo = { label: words("app.undo"), run: () => session.undo() };
  if (!tapped) toast(worded(game, say("app.tasks.removed", { task: taskName(game, tasks[number]) })), undo);
}

/** @type {(session: Session, code: string) => void} */
function pick(session, code) {
  const tasks = tasksOf(session.game);
  const [at, gap] = [tasks.findIndex((task) => task.card === code), tasks.findIndex((task) => !isPicked(task))];
  session.picking = true;
  if (at >= 0) return remove(session, at, true);
  if (gap < 0 && pageOf(session.game).tasks !== null) return toast(words("app.tasks.full"));
  session.edit((game) => fillGap(game, gap < 0 ? tasks.length : gap, code));
  queueMicrotask(() =>
    document.querySelector(`.task-row [data-card=${code}]`)?.closest("li")?.scrollIntoView({ block: "nearest" }),
  );
}

/** @type {(session: Session, number: number) => void} */
function tokenSheet(session, number) {
  const { game } = session;
  const [page, tokens] = [pageOf(game), tokensOf(game)];
  /** @type {(token: string | null, change: Game["change"]) => void} */
  const lay = (token, change) => {
    closeSheet();
    const laid = tokens.map((each, n) => (n === number ? token : token && each === token ? tokens[number] : each));
    session.edit((copy) => ({ ...copy, tokens: laid, change }));
  };
  const askWhy = (/** @type {string | null} */ token) => {
    const why = [true, false].map((change) => ({
      label: words("app.tasks.moved", { change }),
      chosen: false,
      run: () => lay(token, change ? "changed" : game.change),
    }));
    openSheet(() => [words("app.tasks.was-change"), pills(session.game, words("app.tasks.was-change"), why)]);
  };
  const choices = [...page.tokens, ...(page.number ? [] : [null])].map((token) => ({
    label: token ? tokenFace(token) : words("app.tasks.no-token"),
    chosen: token === tokens[number],
    run() {
      if (token === tokens[number]) closeSheet();
      else if (page.token_change && game.change !== "changed") askWhy(token);
      else lay(token, game.change);
    },
  }));
  openSheet(() => [
    worded(game, say("app.tasks.which-token", { task: taskName(game, tasksOf(game)[number]) })),
    pills(session.game, words("app.tasks.tokens"), choices),
    note(words("app.tasks.token-swap")),
  ]);
}

/** @type {(session: Session, number: number) => import("./widgets.js").Option[]} */
function ownerOptions(session, number) {
  const give = (/** @type {Player | null} */ owner) => {
    session.picking = false;
    session.edit((game) => giveTask(game, number, owner));
  };
  return playerOptions(session.game, tasksOf(session.game)[number].owner, give);
}

/** @type {(session: Session, task: Task, number: number) => HTMLElement} */
function prediction(session, task, number) {
  const { game } = session;
  const numbers = Array.from(Array(seatingOf(game).size + 1), (_, tricks) => ({
    label: String(tricks),
    chosen: tricks === task.prediction,
    run: () =>
      session.edit((copy) => void (rowsToEdit(copy)[number].prediction = tricks === task.prediction ? null : tricks)),
  }));
  const name = aloud(game, say("app.tasks.prediction", { task: taskName(game, task) }));
  return make("div", "", note(words("app.tasks.predicted")), pills(session.game, name, numbers));
}

/** @type {(session: Session, task: Task, number: number) => HTMLElement} */
function taskRow(session, task, number) {
  const { game } = session;
  const [page, token, picked] = [pageOf(game), tokensOf(game)[number], isPicked(task)];
  const name = taskName(game, task);
  const face = task.card ? card(crewOf(game), task.card) : task.id ? points(game, task.id) : make("span", "gap");
  const mover = button(
    "token",
    "token-pick",
    picked && (() => tokenSheet(session, number)),
    make("span", !token && "none", tokenFace(token)),
  );
  if (picked)
    mover.ariaLabel = aloud(
      game,
      say("app.tasks.token", { task: name, token: token === "omega" ? say("name.omega") : (token ?? "none") }),
    );
  const offer = taskCard(game, task.id);
  const choices = make(
    "div",
    "choices",
    !picked && note(liesFaceDown(game, task) ? words("app.tasks.face-down") : words("app.tasks.empty")),
    (offer || (picked && oneTaker(game))) && make("p", "words", worded(game, offer?.text ?? name)),
    picked &&
      !oneTaker(game) &&
      pills(session.game, aloud(game, say("app.tasks.owner", { task: name })), ownerOptions(session, number)),
    offer?.predicts && prediction(session, task, number),
  );
  const close =
    picked &&
    !page.task_ids.length &&
    iconButton("close", aloud(game, say("app.tasks.remove", { task: name })), () => remove(session, number, false));
  return keyed(task.id ?? `${number}`, make("li", "task-row", face, page.tokens.length > 0 && mover, choices, close));
}

/**
 * Whose pick it is, or else what is missing or open.
 * @param {Session} session
 */
function statusLine(session) {
  const { game, latest } = session;
  const gap = gapOf(game);
  if (gap && gap.screen !== "tasks") return obstacle(session);
  const unowned = tasksOf(game).some((task) => task.owner === null);
  const picking = game.aim !== "solve" && unowned && latest?.picking;
  const open = !gap && game.aim === "solve" && (openIn(game).length ? openIn(game) : say("app.open.nothing"));
  const said = gap?.text ?? (open || (picking && picking.prompt) || latest?.unsettled);
  if (!said) return null;
  const text = Object.assign(make("p", picking ? "" : "note", worded(game, said)), { role: "status" });
  return keyed(
    "prompt",
    make("div", "prompt", text, picking && picking.passing && actButton(session, picking.passing)),
  );
}

/** @param {Session} session */
export function tasksScreen(session) {
  const { game, state, latest } = session;
  const [box, page, tasks, tally] = [boxOf(game), pageOf(game), tasksOf(game), tallyOf(game)];
  const short =
    page.tasks === null
      ? !(tasks.length || game.given.objectives) || tally.total < tally.wanted
      : !tasks.every(isPicked);
  const picking = box.task_deck.length > 0 && (short || session.picking);
  const finding = box.task_cards.length > 0;
  const lookOf = (/** @type {string} */ code) => {
    const picked = tasks.some((task) => task.card === code);
    return { pressed: picked, marks: picked ? ["placed"] : [], tag: picked ? "✓" : "" };
  };
  const more = () => (finding ? findTasks(session) : ((session.picking = true), redraw()));
  const faceDown = tasks.some((task) => liesFaceDown(game, task));
  const tapping = faceDown ? say("app.tasks.turn-up") : say("app.tasks.pick", { count: page.tasks ?? 0 });
  const drawn = finding ? say("app.tasks.find") : tapping;
  const lead = short ? drawn : tasks.length ? say("app.tasks.owners", { aim: game.aim }) : page.summary;
  const guessing = tasks.some((task) => taskCard(game, task.id)?.predicts && typeof task.prediction !== "number");
  const due = state && !state.fault && (!short || faceDown) && !game.events.length && (state.unsettled || guessing);
  const advice = due ? adviceFor(session) : null;
  const next =
    game.aim === "solve"
      ? onward(session, "answer", words("app.tasks.solve"), !short)
      : onward(session, "play", words("app.step.play"), !short && !latest?.unsettled);
  const codes = box.task_deck.filter((code) => seatingOf(game).deck.includes(code));
  return [
    body(
      "",
      make(
        "header",
        "",
        title(words("app.tasks.title", { count: page.tasks ?? "" })),
        make("p", "lead", worded(game, lead)),
      ),
      Boolean(game.given.objectives) && note(words("app.tasks.house-rules")),
      beforeTheTasks(session),
      tasks.length > 0 &&
        make(
          "ul",
          "task-rows",
          tasks.map((task, number) => taskRow(session, task, number)),
        ),
      page.tasks === null &&
        !picking &&
        keyed(
          "adding",
          make(
            "div",
            "adding",
            button("find", short ? "big" : "lined", more, shape("plus"), words("app.tasks.add")),
            finding && note(words("app.tasks.tally", tally)),
          ),
        ),
      oneTaker(game) &&
        (page.face_down || tasks.some(isPicked)) &&
        field(game, say("app.tasks.taker"), ownerOptions(session, 0)),
      afterTheTasks(session),
      advice && reasons(session, advice),
    ),
    dock(
      picking ? "" : "slim",
      faultOf(session) ?? (latest?.warning && notice(worded(game, latest.warning))),
      advice && helpLine(session, advice),
      statusLine(session),
      picking && deck(crewOf(game), codes, lookOf, (code) => pick(session, code)),
      next,
    ),
  ];
}
