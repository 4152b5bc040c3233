// The sheet that finds a task card of Mission Deep Sea by a word or two.
/** @import { Session } from "./session.js" */
/** @import { Game, TaskCard } from "./types.js" */
import { make, prose } from "../pieces.js";
import { boxOf, crewOf, pageOf } from "./catalogue.js";
import { answerTo } from "./inquiry.js";
import { announce, closeSheet, openSheet } from "./notices.js";
import { button } from "./widgets.js";

/** @type {(game: Game, id: string | undefined) => TaskCard | undefined} */
export const taskCard = (game, id) => boxOf(game).task_cards.find((each) => each.id === id);

/** @type {(game: Game, id: string | undefined) => number} */
export const difficultyOf = (game, id) => taskCard(game, id)?.difficulty[game.deal.hands.length] ?? 0;

/** @param {Game} game */
export const totalOf = (game) => game.deal.tasks.reduce((sum, task) => sum + difficultyOf(game, task.id), 0);

/** @param {Game} game */
export function tally(game) {
  const { difficulty } = pageOf(game);
  return `Difficulty ${totalOf(game)}${difficulty ? ` of ${difficulty}` : ""}`;
}

/** @param {Session} session */
export function findTasks(session) {
  const input = Object.assign(document.createElement("input"), { type: "search", placeholder: "A word or two, such as pink 3", ariaLabel: "Words on the card", autocomplete: "off", maxLength: 100 });
  const [list, sum] = [make("ul", "results"), make("p", "note")];
  const { task_cards: cards } = boxOf(session.game);

  const add = (/** @type {TaskCard} */ { id, text }) => {
    session.edit((game) => void game.deal.tasks.push({ id, owner: null }));
    announce(`Added: ${text}. ${tally(session.game)}.`);
    const { difficulty } = pageOf(session.game);
    if (!difficulty || totalOf(session.game) >= difficulty) return closeSheet();
    input.value = "";
    input.focus();
    void search();
  };
  const show = (/** @type {TaskCard[]} */ found) => {
    const { game } = session;
    const fresh = [...new Set(found)].filter(({ id }) => !game.deal.tasks.some((task) => task.id === id));
    const row = (/** @type {TaskCard} */ each) => {
      const points = make("span", "points", make("span", "unseen", "difficulty "), String(difficultyOf(game, each.id)));
      return make("li", "", button(each.id, "", () => add(each), make("span", "", prose(crewOf(game), each.text)), points));
    };
    const none = found.length ? "Every card that says that is in the game already." : "No card says that. Try fewer words.";
    const rows = fresh.length ? fresh.map(row) : [make("li", "note", none)];
    if (rows.map((each) => each.textContent).join("") !== list.textContent) list.replaceChildren(...rows);
    sum.textContent = tally(game);
  };
  // Plain matches come at once. Python, which knows other ways to put it, adds to them.
  async function search() {
    const words = input.value;
    const typed = words.toLowerCase().split(/\s+/);
    const plain = cards.filter(({ id, text }) => typed.every((word) => `${id} ${text}`.toLowerCase().split(/[\s,-]+/).some((said) => said.startsWith(word))));
    show(plain);
    /** @type {string[]} */
    const ids = words.trim() ? await answerTo({ ask: "find", words }).catch(() => []) : [];
    if (input.value === words) show([...plain, ...ids.flatMap((id) => taskCard(session.game, id) ?? [])]);
  }
  input.oninput = search;
  void search();
  openSheet("Find a task card", input, sum, list);
}
