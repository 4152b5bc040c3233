// Picking a puzzle, composing it, and going on from one that is over.
/** @import { Session } from "./session.js" */
/** @import { Game, Grade } from "./types.js" */
import { keyed } from "../../web/patch.js";
import { make, shape } from "../../web/pieces.js";
import { say, words } from "../../web/words.js";
import { boxOf, catalogue } from "./catalogue.js";
import { open } from "./evening.js";
import { fallenIn, rewind } from "./events.js";
import { inquiryInto } from "./inquiry.js";
import { redraw } from "./redraw.js";
import { freshSeed, savedGames } from "./saved.js";
import { blankGame, gameFrom } from "./versions.js";
import { progressOf } from "./waiting.js";
import { body, button, field, pills, title } from "./widgets.js";

/** @type {Grade[]} */
const GRADES = ["easy", "medium", "hard"];
const WEEK = [2, 0, 0, 1, 1, 1, 2]; // the grade of each day, from Sunday

/** How many cards had been played when the player took over. @param {Game} game */
export const startOf = (game) => game.puzzle?.start ?? 0;

/** The latest first. */
const puzzles = () =>
  savedGames().flatMap(({ id, saved }) =>
    saved?.game.puzzle && !saved.deleted ? { id, solved: saved.status === "won", ...saved.game.puzzle } : [],
  );

/** @param {Game} game */
const isStrict = (game) => (game.puzzle ?? puzzles()[0])?.strict ?? true;

/** @type {(game: Game, grade: Grade, day?: number) => void} */
function compose(game, grade, day) {
  const puzzle = { grade, seed: day ?? freshSeed(), daily: Boolean(day), start: 0, strict: isStrict(game) };
  open({ ...blankGame("puzzle"), box: picked ?? game.box, puzzle }, "play");
}

/** @type {string | undefined} The box from which the next puzzles come. */
let picked;

/** @type {(key: string, icon: string, run: () => void, name: string, about: string, count?: string) => HTMLElement} */
const offer = (key, icon, run, name, about, count = "") =>
  button(
    key,
    "aim",
    run,
    make("span", "badge", shape(icon)),
    make("span", "", make("b", "", name), make("span", "note", about)),
    make("span", "note", count),
  );

/** The date is its seed, so it needs no server. @param {Game} game */
function today(game) {
  const now = new Date();
  const [day, grade] = [
    now.getFullYear() * 1e4 + (now.getMonth() + 1) * 100 + now.getDate(),
    GRADES[WEEK[now.getDay()]],
  ];
  const begun = puzzles().find(({ daily, seed }) => daily && seed === day);
  const run = () => (begun ? void (location.hash = `#/${begun.id}/play`) : compose(game, grade, day));
  const about = words("app.puzzle.today-is", {
    grade: say("app.puzzle.grade", { grade }),
    solved: Boolean(begun?.solved),
  });
  return offer("today", begun?.solved ? "solve" : "step-answer", run, words("app.puzzle.today"), about);
}

/** @param {Session} session */
export function puzzlesScreen(session) {
  const { game } = session;
  const grades = GRADES.map((grade) => {
    const count = puzzles().filter((each) => each.solved && each.grade === grade).length;
    const [name, about] = ["grade", "about"].map((part) => words(`app.puzzle.${part}`, { grade }));
    return offer(
      grade,
      "puzzle",
      () => compose(game, grade),
      name,
      about,
      count ? words("app.puzzle.solved", { count }) : "",
    );
  });
  const boxes = catalogue.boxes.map(({ name, title: label }) => ({
    label,
    chosen: name === (picked ?? boxOf(game).name),
    run: () => ((picked = name), redraw()),
  }));
  const strictness = [true, false].map((strict) => ({
    label: words(strict ? "app.yes" : "app.no"),
    chosen: strict === isStrict(game),
    run() {
      const puzzle = { grade: GRADES[0], seed: freshSeed(), daily: false, start: 0, ...game.puzzle, strict };
      session.store({ game: { ...game, puzzle } });
      redraw();
    },
  }));
  return [
    body(
      "narrow",
      make("header", "", title(words("app.puzzle.title"))),
      make("div", "aims puzzles", today(game)),
      pills(game, words("app.mission.game"), boxes, "segments"),
      keyed("grades", make("div", "aims puzzles", grades)),
      field(game, say("app.puzzle.strict"), strictness),
    ),
  ];
}

/** For a puzzle that has no cards yet. @param {Session} session */
export function composing(session) {
  const { game, id } = session;
  const puzzle = game.puzzle ?? { grade: GRADES[0], seed: parseInt(id, 36) || 0, daily: false, start: 0, strict: true };
  const question = { ask: "puzzle", grade: puzzle.grade, seed: puzzle.seed, box: puzzle.daily ? null : game.box };
  const inquiry = inquiryInto(question, say("app.doing.puzzle"));
  if (inquiry.answer) {
    const dealt = gameFrom(inquiry.answer);
    session.store({
      game: { ...dealt, puzzle: { ...puzzle, start: fallenIn(dealt.events).length } },
      changed: Date.now(),
    });
    redraw();
  }
  return progressOf(session, inquiry);
}

/** @param {Session} session */
export const keyFor = ({ game, stated }) =>
  game.puzzle
    ? inquiryInto({ ask: "key", game: stated, start: startOf(game), aside: true }, say("app.doing.hint"))
    : null;

/** @type {(session: Session, solved: boolean) => HTMLElement} */
export function puzzleEnd(session, solved) {
  const { game } = session;
  const restart = () => session.edit((copy) => rewind(copy, startOf(game)));
  const another = () => compose(game, game.puzzle?.grade ?? GRADES[0]);
  const ways = [
    !solved && button("again", "big", restart, words("app.puzzle.restart")),
    button("next", solved ? "big" : "lined", another, words("app.puzzle.another"), shape("onward")),
  ];
  return keyed("evening", make("section", "evening", make("div", "ways", ways)));
}
