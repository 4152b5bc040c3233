// The screen for the tasks, and all else that is settled before the first card.
/** @import { Session } from "./session.js" */
/** @import { Game, Task } from "./types.js" */
/** @import { Words } from "../../web/records.js" */
import { card, make, prose, shape } from "../../web/pieces.js";
import { joined, say, words } from "../../web/words.js";
import { aloud, boxOf, crewOf, pageOf, worded } from "./catalogue.js";
import { adviceFor, helpPanel } from "./help.js";
import { announce, closeSheet, openSheet } from "./notices.js";
import { findTasks, points, tally, taskCard, taskName, totalOf } from "./task-search.js";
import { button, deck, field, iconButton, notice, obstacle, onward, options, pills, title } from "./widgets.js";

const tokenFace = (/** @type {string} */ token) => (token === "omega" ? "Ω" : token);

/**
 * A mission's tokens go on its tasks in the order drawn.
 * @param {Game} game
 * @param {string} code
 */
function toggle(game, code) {
  const { tasks } = game.deal;
  const page = pageOf(game);
  const at = tasks.findIndex((task) => task.card === code);
  const token = page.number ? page.tokens.find((each) => !tasks.some((task) => task.token === each)) : null;
  if (at < 0) tasks.push({ card: code, owner: null, token: token ?? null });
  else tasks.splice(at, 1);
}

/**
 * @param {Session} session
 * @param {number} number
 * @param {Words} name
 */
function tokenSheet(session, number, name) {
  const page = pageOf(session.game);
  const lay = (/** @type {string | null} */ token) => {
    closeSheet();
    session.edit(({ deal: { tasks } }) => {
      const other = token && tasks.find((task) => task.token === token);
      if (other) other.token = tasks[number].token;
      tasks[number].token = token;
    });
  };
  const now = session.game.deal.tasks[number].token;
  const tokens = [...page.tokens, ...(page.number ? [] : [null])];
  const choices = tokens.map((token) => ({
    label: token ? tokenFace(token) : words("app.tasks.no-token"),
    chosen: token === now,
    run: () => lay(token),
  }));
  openSheet(
    worded(session.game, say("app.tasks.which-token", { task: name })),
    pills(words("app.tasks.tokens"), choices),
    make("p", "note", words("app.tasks.token-swap")),
  );
}

/**
 * @param {Session} session
 * @param {Task} task
 * @param {number} number
 */
function taskRow(session, task, number) {
  const { game, state } = session;
  const [crew, page] = [crewOf(game), pageOf(game)];
  const name = taskName(game, task);
  const face = task.card ? card(crew, task.card) : points(game, task.id);
  const token =
    page.tokens.length > 0 &&
    button(
      `token/${number}`,
      task.token ? "token-pick" : "token-pick none",
      () => tokenSheet(session, number, name),
      task.token ? tokenFace(task.token) : "–",
    );
  if (token)
    token.ariaLabel = aloud(
      game,
      say("app.tasks.token", {
        task: name,
        token: task.token === "omega" ? say("name.omega") : (task.token ?? "none"),
      }),
    );
  const choices = (state?.set_up?.tasks[number] ?? []).map((choice) => {
    const row = options(session, choice);
    return choice.note ? make("div", "", make("p", "note", prose(crew, choice.note)), row) : row;
  });
  const remove =
    !page.task_ids.length &&
    iconButton("close", aloud(game, say("app.tasks.remove", { task: name })), () =>
      session.edit(({ deal }) => void deal.tasks.splice(number, 1)),
    );
  const asks = !task.card && make("p", "words", prose(crew, taskCard(game, task.id)?.text ?? null));
  return make("li", "task-row", face, token, make("div", "choices", asks, choices), remove);
}

/** @param {Session} session */
export function tasksScreen(session) {
  const { game, state } = session;
  const [box, page, crew, { tasks }] = [boxOf(game), pageOf(game), crewOf(game), game.deal];
  const houseRules = Boolean(game.deal.objectives);
  const short =
    page.tasks === null ? !(tasks.length || houseRules) || totalOf(game) < page.difficulty : tasks.length < page.tasks;
  const picking = box.task_deck.length > 0 && (page.tasks === null || short);
  const finding = box.task_cards.length > 0 && page.tasks === null;
  const pick = (/** @type {string} */ code) => {
    session.edit((next) => {
      const full = next.deal.tasks.length === page.tasks && !next.deal.tasks.some((task) => task.card === code);
      if (!full) toggle(next, code);
      announce(words("app.tasks.picked", { count: next.deal.tasks.length }));
    });
  };
  const lookOf = (/** @type {string} */ code) => {
    const picked = tasks.some((task) => task.card === code);
    return { pressed: picked, marks: picked ? ["placed"] : [], tag: picked ? "✓" : "" };
  };
  const owners = say("app.tasks.owners", { aim: game.aim });
  const drawn = finding ? say("app.tasks.find") : say("app.tasks.pick", { count: page.tasks ?? 0 });
  const others = (state?.set_up?.others ?? []).map((choice) =>
    choice.cards
      ? options(session, choice)
      : field(
          prose(crew, choice.title),
          options(session, choice),
          choice.note && make("p", "note", prose(crew, choice.note)),
        ),
  );
  const advice = state?.unsettled && !game.deal.played.length ? adviceFor(session) : null;
  const [screen, label] =
    game.aim === "solve"
      ? /** @type {const} */ (["answer", words("app.tasks.solve")])
      : /** @type {const} */ (["play", words("app.step.play")]);
  return [
    make(
      "div",
      "body",
      make(
        "header",
        "",
        title(words("app.tasks.title", { count: page.tasks ?? "" })),
        make("p", "lead", prose(crew, short ? drawn : tasks.length ? owners : page.summary)),
      ),
      houseRules && make("p", "note", words("app.tasks.house-rules")),
      tasks.length > 0 &&
        make(
          "ul",
          "task-rows",
          tasks.map((task, number) => taskRow(session, task, number)),
        ),
      finding &&
        make(
          "div",
          "adding",
          button("find", short ? "big" : "lined", () => findTasks(session), shape("plus"), words("app.tasks.add")),
          make("p", "note", tally(game)),
        ),
      !short && obstacle(session),
      state?.unsettled &&
        game.deal.played.length > 0 &&
        notice(prose(crew, joined("space", [state.unsettled, say("app.tasks.tricks-kept")]))),
      state?.warning && !short && notice(prose(crew, state.warning)),
      advice && helpPanel(session, advice),
      others,
    ),
    make(
      "div",
      picking ? "dock" : "dock slim",
      picking &&
        deck(
          crew,
          box.task_deck.filter((code) => game.deal.deck.includes(code)),
          lookOf,
          pick,
        ),
      !(picking && short) && onward(session, screen, label, !short),
    ),
  ];
}
