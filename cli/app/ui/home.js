// The first screen: what the app can do, and the games on this device.
/** @import { Saved } from "./saved.js" */
/** @import { Aim, Game, Screen } from "./types.js" */
import { card, make, shape } from "../../web/pieces.js";
import { listed, say, words } from "../../web/words.js";
import { blankGame, boxOf, catalogue, crewOf, playersOf, seatingOf, setMission, worded } from "./catalogue.js";
import { inBrowser } from "./host.js";
import { inquiryInto } from "./inquiry.js";
import { toast } from "./notices.js";
import { redraw } from "./redraw.js";
import { reasonOf } from "./refusal.js";
import { forget, keep, load, save, savedGames } from "./saved.js";
import { remember } from "./session.js";
import { gameInFile } from "./share.js";
import { button, iconButton, link, progress, title } from "./widgets.js";

/** @type {Aim[]} */
const AIMS = ["solve", "review", "advise", "puzzle"];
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
  const before = savedGames().find(({ saved }) => saved && JSON.stringify(saved.game.deal.names) !== example)?.saved
    ?.game;
  const usual = catalogue.boxes[0].seatings.filter((seating) => seating.players === 4)[0];
  const game = blankGame((before && seatingOf(before)) ?? usual, aim, before);
  if (aim === "puzzle" && game.deal.mission === 1) setMission(game, FIRST_PUZZLE);
  open(game, "mission");
}

/** Python has answered this beforehand, so it shows at once. */
export function knowExample() {
  const { state, review } = catalogue.example;
  remember(state);
  Object.assign(inquiryInto({ ask: "review", game: state.game }, []), { answer: review, next: null });
}

/** @param {Game} example whose suits are drawn in a fault */
function fileButton(example) {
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
      toast(worded(example, say("app.home.bad-file", { file: file.name, fault: reasonOf(error) })));
    }
    opening = false;
    redraw();
  };
  const label = make("span", "", worded(example, say("app.home.open")));
  return opening
    ? progress(say("app.doing.open"))
    : make(
        "div",
        "",
        button("open", "lined", () => input.click(), shape("file"), label),
        input,
      );
}

/** @param {{ id: string, saved?: Saved }} entry */
function gameRow({ id, saved }) {
  if (!saved) return make("li", "note", words("app.home.unreadable"));
  const { game, changed, screen } = saved;
  const { mission, names } = game.deal;
  const name = words("app.home.game", { game: boxOf(game).title, mission: mission ?? 0 });
  const when = new Date(changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const remove = () => {
    const kept = load(id) ?? saved;
    forget(id);
    toast(words("app.home.deleted", { game: name }), {
      label: words("app.undo"),
      run: () => (save(id, kept), redraw()),
    });
    redraw();
  };
  const about = words("app.home.about", { aim: game.aim, players: playersOf(game), when });
  const entry = link(
    `#/${id}/${screen ?? openingScreen(game)}`,
    "",
    shape(game.aim),
    make("span", "", make("b", "", name), make("span", "note", about)),
  );
  entry.title = listed(names);
  return make("li", "", entry, iconButton("close", words("app.home.delete", { game: name, when }), remove));
}

export function homeScreen() {
  const { game } = catalogue.example.state;
  const fan = Object.assign(
    make(
      "div",
      "fan-art",
      ["P3", "B7", "R4", "G5", "Y9"].map((code) => card(crewOf(game), code)),
    ),
    { ariaHidden: "true" },
  );
  const games = savedGames();
  const example = button(
    "example",
    games.length ? "lined" : "big",
    () => open(game, "answer"),
    words("app.home.example"),
    shape("onward"),
  );
  const aims = AIMS.map((aim) => {
    const text = make(
      "span",
      "",
      make("b", "", words("app.home.aim", { aim })),
      make("span", "note", words("app.home.how", { aim })),
    );
    return button(aim, `aim ${aim}`, () => begin(aim), make("span", "badge", shape(aim)), text);
  });
  const version = document.querySelector("meta[name=crew-version]")?.getAttribute("content") ?? "";
  return [
    make(
      "header",
      "hero",
      fan,
      make("div", "", title(words("app.name")), make("p", "", words("app.home.motto")), !games.length && example),
    ),
    make(
      "div",
      "body",
      make("div", "aims", aims),
      games.length > 0 &&
        make("section", "", make("h2", "", words("app.home.games")), make("ul", "games", games.map(gameRow))),
      make("div", "tools", fileButton(game), games.length > 0 && example),
      make(
        "p",
        "note small",
        words("app.home.small-print", { version }),
        " ",
        inBrowser && link("licences.txt", "underlined", words("app.home.licences")),
      ),
    ),
  ];
}
