// The sheet that finds a task card of Mission Deep Sea by a word or two.
/** @import { Session } from "./session.js" */
/** @import { Game, Task } from "./types.js" */
/** @import { TaskOffer } from "../../web/records.js" */
import { labelled, make } from "../../web/pieces.js";
import { icon, say, textOf, words } from "../../web/words.js";
import { boxOf, pageOf, worded } from "./catalogue.js";
import { answerTo } from "./inquiry.js";
import { announce, closeSheet, openSheet } from "./notices.js";
import { button } from "./widgets.js";

/** @type {(game: Game, id: string | undefined) => TaskOffer | undefined} */
export const taskCard = (game, id) => boxOf(game).task_cards.find((each) => each.id === id);

/**
 * What a player calls it, so that it is not taken for its card.
 * @param {Game} game
 * @param {Pick<Task, "card" | "id">} task
 */
export const taskName = (game, { card, id }) =>
  card ? say("name.task", { card: icon(card) }) : say("name.task-card", { words: taskCard(game, id)?.text ?? [] });

/** @type {(game: Game, id: string | undefined) => number} */
const difficultyOf = (game, id) => taskCard(game, id)?.difficulty[game.deal.hands.length] ?? 0;

/** @param {Game} game */
export const totalOf = (game) => game.deal.tasks.reduce((sum, task) => sum + difficultyOf(game, task.id), 0);

/** @param {Game} game */
export const tally = (game) => words("app.tasks.tally", { total: totalOf(game), wanted: pageOf(game).difficulty });

/** @type {(game: Game, id: string | undefined) => HTMLElement} */
export function points(game, id) {
  const total = difficultyOf(game, id);
  return labelled(make("span", "points", String(total)), "img", words("app.tasks.difficulty", { total }));
}

/** @param {Session} session */
export function findTasks(session) {
  const input = Object.assign(document.createElement("input"), {
    type: "search",
    placeholder: words("app.search.example"),
    ariaLabel: words("app.search.field"),
    autocomplete: "off",
    maxLength: 100,
  });
  const [list, sum] = [make("ul", "results"), make("p", "note")];
  const { task_cards: cards } = boxOf(session.game);

  const add = (/** @type {TaskOffer} */ { id }) => {
    session.edit((game) => void game.deal.tasks.push({ id, owner: null }));
    const [total, wanted] = [totalOf(session.game), pageOf(session.game).difficulty];
    announce(words("app.search.added", { task: taskName(session.game, { id }), total, wanted }));
    if (total >= wanted) return closeSheet();
    input.value = "";
    input.focus();
    void search();
  };
  const show = (/** @type {TaskOffer[]} */ found) => {
    const { game } = session;
    const fresh = [...new Set(found)].filter(({ id }) => !game.deal.tasks.some((task) => task.id === id));
    const row = (/** @type {TaskOffer} */ each) =>
      make(
        "li",
        "",
        button(each.id, "", () => add(each), make("span", "", worded(game, each.text)), points(game, each.id)),
      );
    const none = found.length ? words("app.search.none-left") : words("app.search.none");
    const rows = fresh.length ? fresh.map(row) : [make("li", "note", none)];
    if (rows.map((each) => each.textContent).join("") !== list.textContent) list.replaceChildren(...rows);
    sum.textContent = tally(game);
  };
  // Plain matches come at once. Python, which knows other ways to put it, adds to them.
  async function search() {
    const asked = input.value;
    const typed = asked.toLowerCase().split(/\s+/);
    const plain = cards.filter(({ id, text }) =>
      typed.every((word) =>
        `${id} ${textOf(text)}`
          .toLowerCase()
          .split(/[\s,-]+/)
          .some((said) => said.startsWith(word)),
      ),
    );
    show(plain);
    /** @type {string[]} */
    const ids = asked.trim() ? await answerTo({ ask: "find", words: asked }).catch(() => []) : [];
    if (input.value === asked) show([...plain, ...ids.flatMap((id) => taskCard(session.game, id) ?? [])]);
  }
  input.oninput = search;
  void search();
  openSheet(words("app.search.title"), input, sum, list);
}
