// Starts the app, follows the address, and draws the bar and the screen.
/** @import { Aim, Screen } from "./types.js" */
import { labelled, make, shape } from "../../web/pieces.js";
import { say, textOf, words } from "../../web/words.js";
import { answerScreen, closeReplay } from "./answer.js";
import { cardsScreen } from "./cards.js";
import { loadCatalogue } from "./catalogue.js";
import { homeScreen, knowExample, openingScreen } from "./home.js";
import { pursue } from "./inquiry.js";
import { gameIn, LINK } from "./link.js";
import { missionScreen } from "./mission.js";
import { closeSheet, toast } from "./notices.js";
import { playScreen } from "./play.js";
import { drawWith, redraw, replace } from "./redraw.js";
import { reasonOf, Refusal } from "./refusal.js";
import { keep, load, watchOtherTabs } from "./saved.js";
import { Session } from "./session.js";
import { shareSheet } from "./share.js";
import { tasksScreen } from "./tasks.js";
import { iconButton, link, notice, title } from "./widgets.js";

/** @type {Record<Screen, (session: Session) => Node[]>} */
const SCREENS = {
  mission: missionScreen,
  cards: cardsScreen,
  tasks: tasksScreen,
  play: playScreen,
  answer: answerScreen,
  try: playScreen,
};
/** @type {(aim: Aim) => Screen[]} */
const stepsOf = (aim) =>
  aim === "puzzle" ? ["mission", "play", "answer"] : ["mission", "cards", "tasks", "play", "answer"];

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {Map<string, Session>} They keep their undoing while another game is open. */
const sessions = new Map();
/** @type {Session | null} */
let session = null;
let arrived = false;

/** @param {Session} open */
function bar(open) {
  const steps = stepsOf(open.game.aim).map((screen) => {
    const node = link(open.href(screen), "", shape(`step-${screen}`), make("span", "", words(`app.step.${screen}`)));
    if (screen === (open.trial ? "answer" : open.screen)) node.ariaCurrent = "step";
    return node;
  });
  const undo = Object.assign(
    iconButton("undo", words("app.undo"), () => open.undo()),
    { ariaDisabled: String(!open.canUndo) },
  );
  const home = Object.assign(link("#/", "icon", shape("home")), {
    ariaLabel: words("app.all-games"),
    title: words("app.all-games"),
  });
  return [
    home,
    labelled(make("nav", "", steps), "navigation", words("app.steps")),
    undo,
    iconButton("share", words("app.share.button"), () => shareSheet(open)),
  ];
}

function draw() {
  session?.vet();
  if (session?.trial && !session.game.trial) return location.replace(session.href("answer"));
  void session?.refresh();
  const screen = byId("screen");
  document.body.dataset.screen = session?.screen ?? "home";
  document.title = session ? words("app.title", { screen: say(`app.step.${session.screen}`) }) : words("app.name");
  screen.ariaBusy = String(session?.busy ?? false);
  // Nodes that look the same are kept, but their handlers would change the game that was left.
  if (arrived) screen.replaceChildren();
  if (arrived || session?.screen !== "answer") closeReplay();
  replace(byId("bar"), session ? bar(session) : []);
  try {
    replace(
      screen,
      pursue(() => (session ? SCREENS[session.screen](session) : homeScreen())),
    );
  } catch (error) {
    failed(words("app.trouble.screen"));
    throw error;
  }
  if (!arrived) return;
  arrived = false;
  scrollTo(0, 0);
  document.querySelector("h1")?.focus({ preventScroll: true });
}

/** @param {string} text */
function failed(text) {
  byId("screen").replaceChildren(make("div", "body", title(words("app.trouble.title")), notice(text)));
}

async function follow() {
  closeSheet();
  const [, id, name] = location.hash.split("/");
  try {
    if (location.hash.startsWith(LINK)) {
      const game = await gameIn(location.hash);
      return location.replace(`#/${keep(game)}/${openingScreen(game)}`);
    }
    const saved = id ? load(id) : undefined;
    if (id && !saved) throw new Refusal(say("app.saved.elsewhere"));
    session = saved ? (sessions.get(id) ?? new Session(id, saved)) : null;
    if (saved) session?.adopt(saved);
  } catch (error) {
    session = null;
    toast(textOf(reasonOf(error)));
    return location.replace("#/");
  }
  if (session) {
    sessions.set(id, session);
    session.screen = Object.hasOwn(SCREENS, name) ? /** @type {Screen} */ (name) : "mission";
    session.store({ screen: session.screen });
    // Otherwise a browser that is short of room may clear the games.
    if (session.screen === "answer") void navigator.storage?.persist?.();
  }
  arrived = true;
  redraw();
}

/** @param {string} id */
function takeOver(id) {
  try {
    const saved = id === session?.id && load(id);
    if (saved && session?.adopt(saved)) closeSheet();
  } catch {
    return void follow(); // it says why, and leaves the game before anything overwrites it
  }
  redraw();
}

try {
  await loadCatalogue();
  knowExample();
  drawWith(draw);
  watchOtherTabs(takeOver);
  // A page that the browser had put to sleep was not told.
  addEventListener("pageshow", () => session && takeOver(session.id));
  addEventListener("hashchange", follow);
  addEventListener("keydown", (event) => {
    const undoing = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
    if (undoing && !document.activeElement?.closest("dialog, .names")) session?.undo();
  });
  await follow();
} catch {
  failed(words("app.trouble.start"));
}
