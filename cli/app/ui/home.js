// The first screen: what the app can do, and the games on this device.
/** @import { Aim, Game, Saved } from "./types.js" */
/** @import { Opened } from "../../web/records.js" */
import { keyed } from "../../web/patch.js";
import { card, labelled, make, shape } from "../../web/pieces.js";
import { language, languages, say, words } from "../../web/words.js";
import { boxOf, catalogue } from "./catalogue.js";
import { crewOf, worded } from "./crew.js";
import { begin, open } from "./evening.js";
import { inBrowser } from "./host.js";
import { inquiryInto } from "./inquiry.js";
import { hasLogbook, resultOf, whoPlayed } from "./logbook.js";
import { closeSheet, openSheet, toast } from "./notices.js";
import { redraw } from "./redraw.js";
import { reasonOf } from "./refusal.js";
import { BIN_DAYS, isBlank, load, save, savedGames, takeIn } from "./saved.js";
import { remember } from "./session.js";
import { gamesInFile, saveAll } from "./share.js";
import { gapOf, statedOf } from "./stated.js";
import { gameFrom, isPractice } from "./versions.js";
import { progress } from "./waiting.js";
import { body, button, iconButton, link, note, title } from "./widgets.js";

/** @type {Aim[]} */
const AIMS = ["solve", "review", "advise", "puzzle", "seat"];
/** @type {Record<string, string>} */
const TONES = {
  won: "good",
  winnable: "good",
  lost: "bad",
  unwinnable: "bad",
  unavoidable: "bad",
  blunder: "bad",
  draft: "bad",
  draw: "bad",
};
const MOST_BYTES = 20_000_000;
// The browser's own, if it is of this language, since a region writes its dates in its own way.
const locale = navigator.languages.find((each) => each.startsWith(language)) ?? language;
let opening = false;

/** Where a game that comes from elsewhere opens. @param {Game} game */
export function openingScreen(game) {
  if (isBlank(game)) return "mission";
  const own = isPractice(game.aim) || (game.aim === "advise" && game.events.length);
  return gapOf(game)?.screen ?? (own ? "play" : game.aim === "advise" ? "tasks" : "answer");
}

/** @returns {Game} */
const example = () => ({ ...gameFrom(catalogue.example.game), result: "uncounted" });

/** Python has answered this beforehand, so it shows at once. */
export function knowExample() {
  const game = statedOf(example());
  remember(game, catalogue.example.state);
  Object.assign(inquiryInto({ ask: "review", game }, []), { answer: catalogue.example.review, next: null });
}

/** @param {File} file */
async function openFile(file) {
  const count = takeIn(await file.slice(0, MOST_BYTES).text());
  if (count !== null) return toast(words("app.home.taken-in", { count }));
  const found = await gamesInFile(file);
  const take = (/** @type {Opened} */ { game, fault }) => {
    if (!game) return toast(worded(example(), fault));
    closeSheet();
    // A file need not be of this crew's evening, so it is not counted.
    const read = /** @type {Game} */ ({ ...gameFrom(game), result: "uncounted" });
    open(read, openingScreen(read));
  };
  if (found.length === 1) return take(found[0]);
  const row = (/** @type {Opened} */ each, /** @type {number} */ n) => {
    const text = make("span", "", worded(example(), each.label), each.fault && note(worded(example(), each.fault)));
    return make(
      "li",
      "",
      button(`${n}`, "", Boolean(each.game) && (() => take(each)), text, each.game && shape("onward")),
    );
  };
  openSheet(() => [words("app.home.attempts"), make("div", "rescues", make("ul", "", found.map(row).reverse()))]);
}

function fileButton() {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true, id: "chooser" });
  input.onchange = async ({ target }) => {
    const chooser = /** @type {HTMLInputElement} */ (target);
    const [file] = chooser.files ?? [];
    if (!file) return;
    chooser.value = ""; // or the same file could not be chosen again
    opening = true;
    redraw();
    await openFile(file).catch((error) =>
      toast(worded(example(), say("app.home.bad-file", { file: file.name, fault: reasonOf(error) }))),
    );
    opening = false;
    redraw();
  };
  const choose = () => document.getElementById("chooser")?.click();
  return [button("open", "lined", !opening && choose, shape("file"), words("app.home.open")), input];
}

/** How it ended, or what is missing. @param {Saved} saved */
function standing(saved) {
  const { game, finding, status } = saved;
  const [gap, result] = [gapOf(game), game.result === "uncounted" ? null : resultOf(saved)];
  if (gap && !result && !game.sitting) return { tone: "", said: say("app.home.unfinished", { gap: gap.text }) };
  if (result === "lost" && finding === "winnable") return { tone: "bad", said: say("app.home.lost-but") };
  const sure = finding !== "unknown" && result !== "won" && finding;
  const ended = status === "won" || status === "lost" ? status : null;
  const state = sure || result || ended || finding || (game.events.length || isPractice(game.aim) ? "under-way" : "");
  return { tone: TONES[state] ?? "", said: say("app.home.state", { state }) };
}

/** @type {(id: string, deleted: number | undefined) => void} */
function bin(id, deleted) {
  const saved = load(id);
  if (saved) save(id, { ...saved, deleted });
  redraw();
}

/** @param {{ id: string, saved?: Saved }} entry */
function gameRow({ id, saved }) {
  if (!saved) return make("li", "note", words("app.home.unreadable"));
  const { game, changed, screen, deleted } = saved;
  const name = words("app.home.game", { game: boxOf(game).title, mission: game.mission ?? 0 });
  const when = new Date(changed).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
  const remove = () => {
    bin(id, Date.now());
    toast(words("app.home.deleted", { game: name }), { label: words("app.undo"), run: () => bin(id, undefined) });
  };
  const { tone, said } = standing(saved);
  const { grade = "", daily = false } = game.puzzle ?? {};
  const puzzle = { daily, graded: Boolean(grade), grade: say("app.puzzle.grade", { grade }) };
  const text = make(
    "span",
    "",
    make("b", "", name),
    make("span", ["standing", tone], worded(game, said)),
    make(
      "span",
      "note",
      worded(game, say("app.home.about", { aim: game.aim, players: whoPlayed(game), when, ...puzzle })),
    ),
  );
  const row = deleted
    ? [make("div", "", text), button("restore", "lined", () => bin(id, undefined), words("app.home.restore"))]
    : [
        link(`#/${id}/${screen ?? openingScreen(game)}`, "", text),
        iconButton("close", words("app.home.delete", { game: name, when }), remove),
      ];
  return keyed(id, make("li", "", row));
}

/** @param {ReturnType<typeof savedGames>} games */
function gameLists(games) {
  const [kept, deleted] = [false, true].map((gone) => games.filter(({ saved }) => Boolean(saved?.deleted) === gone));
  const logbook = hasLogbook() && link("#/logbook", "lined", shape("logbook"), words("app.logbook.title"));
  return make(
    "section",
    "stack",
    make("div", "adding", make("h2", "", words("app.home.games")), logbook),
    make("ul", "games", kept.map(gameRow)),
    deleted.length > 0 &&
      make(
        "details",
        "",
        make("summary", "", words("app.home.bin", { days: BIN_DAYS })),
        make("ul", "games", deleted.map(gameRow)),
      ),
  );
}

/** first.js keeps the choice. */
function languageSwitch() {
  const links = languages().map(([code, name]) =>
    Object.assign(link(`?lang=${code}#/`, "", name), { lang: code, ariaCurrent: String(code === language) }),
  );
  return labelled(make("nav", "languages", links), "navigation", words("app.home.language"));
}

export function homeScreen() {
  const cards = ["P3", "B7", "R4", "G5", "Y9"].map((code) => card(crewOf(example()), code));
  const fan = Object.assign(make("div", "fan-art", cards), { ariaHidden: "true" });
  const games = savedGames().filter(({ saved }) => !saved || !isBlank(saved.game));
  const some = games.length > 0;
  const show = () => open(example(), "answer");
  const tour = button("example", some ? "lined" : "big", show, words("app.home.example"), shape("onward"));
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
      make("div", "", title(words("app.name")), make("p", "", words("app.home.motto")), !some && tour),
    ),
    body(
      "narrow",
      make("div", "aims", aims.slice(0, -2), make("div", "practice", aims.slice(-2))),
      languageSwitch(),
      some && gameLists(games),
      opening && progress(say("app.doing.open")),
      keyed(
        "files",
        make(
          "div",
          "tools",
          fileButton(),
          some && button("save-all", "lined", saveAll, shape("share"), words("app.home.save-all")),
          some && tour,
        ),
      ),
      some && make("p", "note small", words("app.home.save-why")),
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
