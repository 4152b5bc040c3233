// The crew's logbook, which follows from the games on this device.
/** @import { Game, Saved } from "./types.js" */
/** @typedef {{ id: string, saved: Saved, mark: keyof typeof SIGNS }} Attempt */
import { keyed } from "../../web/patch.js";
import { labelled, make } from "../../web/pieces.js";
import { joined, named, say, words } from "../../web/words.js";
import { boxOf } from "./catalogue.js";
import { namesOf, peopleOf, seatOf, worded } from "./crew.js";
import { savedGames } from "./saved.js";
import { gapOf } from "./stated.js";
import { body, link, note, title } from "./widgets.js";

const SIGNS = { won: "✓", lost: "✕", unavoidable: "!", unsaid: "?" };
const LOSSES = ["unwinnable", "unavoidable", "blunder", "draft", "draw"];

/** How the cards that were entered end, if they tell. @param {Saved} saved */
export const refereed = ({ status }) => (status === "won" || status === "lost" ? status : null);

/** How it ended at the table. What the crew says comes first. @param {Saved} saved */
export const resultOf = (saved) =>
  saved.game.result ?? refereed(saved) ?? (LOSSES.includes(saved.finding ?? "") ? "lost" : null);

/** @param {Game} game */
export function whoPlayed(game) {
  if (game.aim === "seat") return say("app.home.with-advisers", { count: game.players - 1 });
  if (!peopleOf(game).some((player) => game.names[player]?.trim()))
    return say("app.home.crew-of", { count: game.players });
  const names = peopleOf(game).map((player) => named(namesOf(game)[seatOf(game, player) ?? 0]));
  return joined("and", names);
}

/** The same people have one logbook for each box, however they sit. @param {Game} game */
function crewKey(game) {
  const names = peopleOf(game).map((player) => (game.names[player] ?? "").trim().toLowerCase());
  return JSON.stringify([game.box, game.aim === "seat", names.sort()]);
}

/** The latest first. @returns {Attempt[]} */
function attempts() {
  return savedGames().flatMap(({ id, saved }) => {
    if (!saved || saved.deleted || saved.game.aim === "puzzle" || !saved.game.mission) return [];
    const result = resultOf(saved);
    if (result === "uncounted" || (!result && gapOf(saved.game))) return [];
    const mark = result === "lost" && saved.finding === "unavoidable" ? "unavoidable" : (result ?? "unsaid");
    return [{ id, saved, mark }];
  });
}

/** The signal adds one to a mission's attempts, however often it is used. @param {Attempt[]} tries of one mission */
function tallyOf(tries) {
  const counted = tries.filter(({ saved, mark }) => mark !== "unavoidable" || !boxOf(saved.game).free_redeal);
  const signal = counted.some(({ saved }) => ["left", "right"].includes(saved.game.signal ?? ""));
  return { games: counted.length, signal };
}

/** Which attempt at its mission this game is. @type {(id: string, game: Game) => number} */
export function attemptNumber(id, game) {
  const tries = attempts().filter(({ saved }) => crewKey(saved.game) === crewKey(game));
  const alike = tries.filter(({ saved }) => saved.game.mission === game.mission);
  return tallyOf(alike.slice(alike.findIndex((each) => each.id === id) + 1)).games + 1;
}

export const hasLogbook = () => attempts().length > 0;

/** @param {Attempt["mark"]} result */
const sign = (result) =>
  labelled(make("span", ["cell", result], SIGNS[result]), "img", words("app.logbook.mark", { result }));

/** @type {(mission: number, tries: Attempt[]) => HTMLElement} */
function missionRow(mission, tries) {
  const { games, signal } = tallyOf(tries);
  const marks = tries.map(({ id, saved, mark }) => link(`#/${id}/${saved.screen ?? "mission"}`, "", sign(mark)));
  return make(
    "tr",
    tries.some(({ mark }) => mark === "won") && "done",
    Object.assign(make("th", "", `${mission}`), { scope: "row" }),
    make("td", "marks", marks.reverse()),
    make("td", "", signal ? words("app.logbook.signal", { count: games + 1 }) : `${games}`),
  );
}

/** @param {Attempt[]} tries of one crew */
function pages(tries) {
  const { game } = tries[0].saved;
  const missionsOf = (/** @type {Attempt[]} */ some) => new Set(some.map(({ saved }) => saved.game.mission ?? 0));
  const rows = [...missionsOf(tries)]
    .sort((a, b) => a - b)
    .map((mission) =>
      missionRow(
        mission,
        tries.filter(({ saved }) => saved.game.mission === mission),
      ),
    );
  const head = ["mission", "games", "attempts"].map((column) => make("th", "", words(`app.logbook.${column}`)));
  const section = make(
    "section",
    "owners logbook",
    make("h2", "", worded(game, say("app.logbook.crew", { players: whoPlayed(game), game: boxOf(game).title }))),
    note(words("app.logbook.done", { count: missionsOf(tries.filter(({ mark }) => mark === "won")).size })),
    make("table", "", make("thead", "", make("tr", "", head)), make("tbody", "", rows)),
    boxOf(game).free_redeal && note(words("app.logbook.free")),
  );
  return keyed(crewKey(game), section);
}

export function logbookScreen() {
  const all = attempts();
  const crews = [...new Set(all.map(({ saved }) => crewKey(saved.game)))];
  const legend = [...new Set(all.map(({ mark }) => mark))].map((result) =>
    make("li", "", Object.assign(sign(result), { ariaHidden: "true" }), words("app.logbook.mark", { result })),
  );
  return [
    body(
      "narrow",
      make("header", "", title(words("app.logbook.title"))),
      crews.map((key) => pages(all.filter(({ saved }) => crewKey(saved.game) === key))),
      all.length ? make("ul", "legend", legend) : note(words("app.logbook.empty")),
    ),
  ];
}
