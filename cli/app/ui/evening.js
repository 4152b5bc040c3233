// From one game to the next, with the same people.
/** @import { Session } from "./session.js" */
/** @import { Aim, Game, Result } from "./types.js" */
import { keyed } from "../../web/patch.js";
import { make, shape } from "../../web/pieces.js";
import { say, words } from "../../web/words.js";
import { boxOf, catalogue } from "./catalogue.js";
import { refereed, resultOf } from "./logbook.js";
import { toast } from "./notices.js";
import { keep, savedGames } from "./saved.js";
import { blankGame, isPractice } from "./versions.js";
import { button, field } from "./widgets.js";

/** @type {Result[]} */
const RESULTS = ["won", "lost", "uncounted"];

/** @type {(game: Game, screen: string) => void} */
export const open = (game, screen) => void (location.hash = `#/${keep(game)}/${screen}`);

/** @type {(game: Game) => number | null} */
const missionAfter = (game) => (game.mission && boxOf(game).pages[game.mission + 1]?.number) || null;

/**
 * A table goes on where it was, and so does each kind of practice.
 * @param {Aim} aim
 */
export function begin(aim) {
  const own = savedGames().flatMap(({ saved }) => (saved && saved.game.result !== "uncounted" ? saved : []));
  const last = own.find(({ game }) => (isPractice(aim) ? game.aim === aim : !isPractice(game.aim)));
  const game = blankGame(aim, (last ?? own[0])?.game);
  if (!last) game.mission = 1;
  else if (resultOf(last) === "won") game.mission = missionAfter(game) ?? game.mission;
  open(game, "mission");
}

/** Opens `next`, and says that the game which was open is kept. @type {(session: Session, next: Game, screen: string) => void} */
function goOn(session, next, screen) {
  open(next, screen);
  if (!isPractice(next.aim)) toast(words("app.evening.kept", { mission: session.saved.game.mission ?? 0 }));
}

/**
 * How the game ended, and the two ways on.
 * @param {Session} session
 * @param {import("../../web/records.js").Words | null} question Null where the cards have told.
 */
export function evening(session, question = say("app.evening.question"), always = true) {
  const { game } = session.saved;
  if (game.aim === "puzzle") return null;
  const [dealt, result, next] = [isPractice(game.aim), resultOf(session.saved), missionAfter(game)];
  const tell = (/** @type {Result | null} */ said) => session.edit((copy) => void (copy.result = said));
  // The example's players are not this table's.
  const table =
    `${game.names}` === `${catalogue.example.game.deal.names}` && game.result === "uncounted"
      ? { ...game, names: [] }
      : game;
  const again = () => {
    if (!result && !dealt) tell("lost");
    goOn(session, blankGame(game.aim, table), dealt ? "play" : "cards");
  };
  const onward = () => goOn(session, { ...blankGame(game.aim, table), mission: next }, dealt ? "play" : "mission");
  const results = RESULTS.filter((each) => each === "uncounted" || !refereed(session.saved) || each === result);
  const options = results.map((each) => ({
    label: words("app.evening.result", { result: each }),
    chosen: each === result,
    run: () => tell(each === game.result ? null : each),
  }));
  const ways = make(
    "div",
    "ways",
    button("again", result === "won" ? "lined" : "big", again, words("app.evening.again")),
    next !== null &&
      button("next", result === "won" ? "big" : "lined", onward, words("app.evening.next"), shape("onward")),
  );
  const asking = question && !dealt && game.mission !== null && field(game, question, options);
  return keyed("evening", make("section", "evening", asking, (always || result !== null) && ways));
}
