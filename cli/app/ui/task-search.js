// The sheet that finds a task card of Mission Deep Sea by a word or two.
/** @import { Session } from "./session.js" */
/** @import { Game } from "./types.js" */
/** @import { TaskOffer } from "../../web/records.js" */
import { keyed } from "../../web/patch.js";
import { labelled, make } from "../../web/pieces.js";
import { textOf, words } from "../../web/words.js";
import { boxOf, taskCard } from "./catalogue.js";
import { worded } from "./crew.js";
import { answerTo } from "./inquiry.js";
import { announce, closeSheet, openSheet } from "./notices.js";
import { redraw } from "./redraw.js";
import { difficultyOf, rowsToEdit, tallyOf, tasksOf } from "./set-up.js";
import { button, note } from "./widgets.js";

/** @type {(game: Game, id: string) => HTMLElement} */
export function points(game, id) {
  const total = difficultyOf(game, id);
  return labelled(make("span", "points", String(total)), "img", words("app.tasks.difficulty", { total }));
}

/** @type {(game: Game, typed: string) => TaskOffer[]} */
function plainMatches(game, typed) {
  const asked = typed.toLowerCase().split(/\s+/);
  return boxOf(game).task_cards.filter(({ id, text }) => {
    const said = `${id} ${textOf(text)}`.toLowerCase().split(/[\s,-]+/);
    return asked.every((word) => said.some((each) => each.startsWith(word)));
  });
}

/** @param {Session} session */
export function findTasks(session) {
  let typed = "";
  /** @type {string[]} Python knows other ways to put it. Its finds come later, and so go last. */
  let others = [];
  const search = async (/** @type {string} */ text) => {
    [typed, others] = [text, []];
    redraw();
    const ids = text.trim() ? await answerTo({ ask: "find", words: text }).catch(() => []) : [];
    if (typed === text) others = ids;
    redraw();
  };
  const add = (/** @type {string} */ id) => {
    session.edit((game) => void rowsToEdit(game).push({ id, owner: null }));
    const tally = tallyOf(session.game);
    announce(words("app.tasks.tally", tally));
    if (tally.total >= tally.wanted) closeSheet();
    else findTasks(session);
  };
  openSheet(() => {
    const { game } = session;
    const input = Object.assign(document.createElement("input"), {
      type: "search",
      placeholder: words("app.search.example"),
      ariaLabel: words("app.search.field"),
      autocomplete: "off",
      maxLength: 100,
      value: typed,
    });
    input.oninput = ({ target }) => search(/** @type {HTMLInputElement} */ (target).value);
    const found = new Set([...plainMatches(game, typed), ...others.flatMap((id) => taskCard(game, id) ?? [])]);
    const rows = [...found]
      .filter(({ id }) => !tasksOf(game).some((task) => task.id === id))
      .map(({ id, text }) =>
        keyed(
          id,
          make(
            "li",
            "",
            button("add", "", () => add(id), make("span", "", worded(game, text)), points(game, id)),
          ),
        ),
      );
    const none = make("li", "note", found.size ? words("app.search.none-left") : words("app.search.none"));
    return [
      words("app.search.title"),
      input,
      note(words("app.tasks.tally", tallyOf(game))),
      make("ul", "results", rows.length ? rows : none),
    ];
  });
}
