// The first screen: what the app can do, and the games on this device.
/** @import { Saved } from "./saved.js" */
/** @import { Aim, Game, Screen } from "./types.js" */
import { card, make, shape } from "../pieces.js";
import { blankGame, boxOf, catalogue, crewOf, playersOf, seatingOf, setMission } from "./catalogue.js";
import { inBrowser } from "./host.js";
import { inquiryInto, messageOf } from "./inquiry.js";
import { toast } from "./notices.js";
import { redraw } from "./redraw.js";
import { forget, keep, load, save, savedGames } from "./saved.js";
import { remember } from "./session.js";
import { gameInFile } from "./share.js";
import { button, iconButton, link, progress, title } from "./widgets.js";

/** @type {Record<Aim, { question: string, how: string, kind: string }>} */
const AIMS = {
  solve: { question: "Could we have won?", how: "Enter the hands. See how to win, or why nobody could.", kind: "Deal" },
  review: { question: "Where did we lose it?", how: "Enter the tricks that you remember. Find the card.", kind: "Review" },
  advise: { question: "What should I play?", how: "Enter only your hand. Get advice as the game goes on.", kind: "Advice" },
  puzzle: { question: "Play a puzzle", how: "A random mission that can be won. Find the way.", kind: "Puzzle" },
};
// Mission 1 is too easy to be a puzzle.
const FIRST_PUZZLE = 10;
let opening = false;

/**
 * Where a game that comes from elsewhere opens.
 * @param {Game} game
 * @returns {Screen}
 */
export function openingScreen({ aim, deal }) {
  if (!deal.hands.flat().some((code) => code !== "?")) return "mission";
  if (aim === "puzzle" || (aim === "advise" && deal.played.length)) return "play";
  return aim === "advise" ? "tasks" : "answer";
}

/** @type {(game: Game, screen: Screen) => void} */
const open = (game, screen) => void (location.hash = `#/${keep(game)}/${screen}`);

/**
 * A table mostly plays on with the same people.
 * @param {Aim} aim
 */
function begin(aim) {
  const example = JSON.stringify(catalogue.example.state.game.deal.names);
  const before = savedGames().find(({ saved }) => saved && JSON.stringify(saved.game.deal.names) !== example)?.saved?.game;
  const usual = catalogue.boxes[0].seatings.filter((seating) => seating.players === 4)[0];
  const game = blankGame((before && seatingOf(before)) ?? usual, aim, before);
  if (aim === "puzzle" && game.deal.mission === 1) setMission(game, FIRST_PUZZLE);
  open(game, "mission");
}

/** Python has answered this beforehand, so it shows at once. */
export function knowExample() {
  const { state, review } = catalogue.example;
  remember(state);
  Object.assign(inquiryInto({ ask: "review", game: state.game }, ""), { answer: review, next: null });
}

function fileButton() {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  input.onchange = async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    opening = true;
    redraw();
    try {
      const game = await gameInFile(file);
      open(game, openingScreen(game));
    } catch (error) {
      toast(`${file.name} cannot be opened. ${messageOf(error)}`);
    }
    opening = false;
    redraw();
  };
  return opening ? progress("Reading the file") : make("div", "", button("open", "lined", () => input.click(), shape("file"), "Open a .crew file"), input);
}

/** @param {{ id: string, saved?: Saved }} entry */
function gameRow({ id, saved }) {
  if (!saved) return make("li", "note", "A game that this version cannot open. It is kept as it is.");
  const { game, changed, screen } = saved;
  const { mission, names } = game.deal;
  const name = `${boxOf(game).title}, ${mission ? `mission ${mission}` : "own mission"}`;
  const when = new Date(changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const remove = () => {
    const kept = load(id) ?? saved;
    forget(id);
    toast(`${name} is deleted.`, { label: "Undo", run: () => (save(id, kept), redraw()) });
    redraw();
  };
  const about = `${AIMS[game.aim].kind} · ${playersOf(game)} players · ${when}`;
  const entry = link(`#/${id}/${screen ?? openingScreen(game)}`, "", shape(game.aim), make("span", "", make("b", "", name), make("span", "note", about)));
  entry.title = names.join(", ");
  return make("li", "", entry, iconButton("close", `Delete ${name} of ${when}`, remove));
}

export function homeScreen() {
  const { game } = catalogue.example.state;
  const fan = Object.assign(make("div", "fan-art", ["P3", "B7", "R4", "G5", "Y9"].map((code) => card(crewOf(game), code))), { ariaHidden: "true" });
  const games = savedGames();
  const example = button("example", games.length ? "lined" : "big", () => open(game, "answer"), "See an example", shape("onward"));
  const aims = /** @type {Aim[]} */ (Object.keys(AIMS)).map((aim) =>
    button(aim, `aim ${aim}`, () => begin(aim), make("span", "badge", shape(aim)), make("span", "", make("b", "", AIMS[aim].question), make("span", "note", AIMS[aim].how))),
  );
  const version = document.querySelector("meta[name=crew-version]")?.getAttribute("content");
  return [
    make("header", "hero", fan, make("div", "", title("crew"), make("p", "", "Settles “could we have won that?” for both Crew games."), !games.length && example)),
    make(
      "div",
      "body",
      make("div", "aims", aims),
      games.length > 0 && make("section", "", make("h2", "", "Your games"), make("ul", "games", games.map(gameRow))),
      make("div", "tools", fileButton(), games.length > 0 && example),
      make("p", "note small", `Nothing leaves this device. An unofficial fan tool, version ${version}. `, inBrowser && link("licences.txt", "underlined", "Licences")),
    ),
  ];
}
