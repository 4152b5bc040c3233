// Starts the app, follows the address, and draws the bar and the screen.
/** @import { Aim, Screen } from "./types.js" */
import { keyed, patch } from "../../web/patch.js";
import { labelled, make, prose, shape } from "../../web/pieces.js";
import { say, textOf, words } from "../../web/words.js";
import { answerScreen, closeReplay } from "./answer.js";
import { cardsScreen } from "./cards.js";
import { loadCatalogue } from "./catalogue.js";
import { crewOf } from "./crew.js";
import { ignoreDoubleTaps } from "./double-taps.js";
import { homeScreen, knowExample, openingScreen } from "./home.js";
import { warm, watchHost } from "./host.js";
import { pursue } from "./inquiry.js";
import { gameIn, LINK } from "./link.js";
import { logbookScreen } from "./logbook.js";
import { missionScreen } from "./mission.js";
import { announce, byId, closeSheet, dismiss, dismissOld, drawSheet, toast } from "./notices.js";
import { offlineState, watchOffline } from "./offline.js";
import { playScreen } from "./play.js";
import { puzzlesScreen } from "./puzzles.js";
import { drawWith, redraw } from "./redraw.js";
import { reasonOf, Refusal } from "./refusal.js";
import { keepSent, load, watchOtherTabs } from "./saved.js";
import { seatScreen } from "./seat.js";
import { Session } from "./session.js";
import { shareSheet } from "./share.js";
import { tasksScreen } from "./tasks.js";
import { blankGame, isPractice } from "./versions.js";
import { body, iconButton, link, notice, title } from "./widgets.js";

/** @type {Record<Screen, (session: Session) => Node[]>} */
const SCREENS = {
  mission: (open) => (open.game.aim === "puzzle" ? puzzlesScreen : missionScreen)(open),
  cards: cardsScreen,
  tasks: tasksScreen,
  play: (open) => (open.game.aim === "seat" ? seatScreen : playScreen)(open),
  answer: answerScreen,
  try: playScreen,
};
/** @type {(aim: Aim) => Screen[]} */
const stepsOf = (aim) =>
  isPractice(aim) ? ["mission", "play", "answer"] : ["mission", "cards", "tasks", "play", "answer"];

/** @type {Session | null} */
let session = null;
/** @type {Screen | "home" | "logbook"} */
let shown = "home";
let arrived = false;
let offlineTold = false;

/** @param {Session | null} open */
function bar(open) {
  const name = words("app.all-games");
  const home = Object.assign(link("#/", "icon", shape("home")), { ariaLabel: name, title: name });
  if (!open) return shown === "home" ? [] : [home];
  const steps = stepsOf(open.saved.game.aim).map((screen) => {
    const node = link(open.href(screen), "", shape(`step-${screen}`), make("span", "", words(`app.step.${screen}`)));
    if (screen === (open.trial ? "answer" : open.screen)) node.ariaCurrent = "step";
    return node;
  });
  return [
    home,
    labelled(make("nav", "", steps), "navigation", words("app.steps")),
    iconButton("undo", words("app.undo"), open.canUndo && (() => open.undo())),
    iconButton("share", words("app.share.button"), () => shareSheet(open)),
  ];
}

/** Once it has been on a screen it stays there, so that nothing moves. */
function offlineNote() {
  const state = offlineState();
  offlineTold ||= state === "unready" || (state !== null && !session);
  return offlineTold ? [make("p", state, words("app.offline", { state: state ?? "" }))] : [];
}

/** @param {import("../../web/records.js").Words} said */
const failure = (said) => [
  body("", title(words("app.trouble.title")), notice(prose(crewOf(blankGame("solve")), said))),
];

function screenNodes() {
  try {
    return pursue(() =>
      session ? SCREENS[session.screen](session) : shown === "home" ? homeScreen() : logbookScreen(),
    );
  } catch (error) {
    closeReplay();
    return failure(reasonOf(error));
  }
}

function draw() {
  if (session?.trial && !session.saved.trial) return location.replace(session.href("answer"));
  void session?.refresh();
  const [screen, focused] = [byId("screen"), document.activeElement];
  document.body.dataset.screen = shown;
  document.title = session ? words("app.title", { screen: say(`app.step.${shown}`) }) : words("app.name");
  screen.ariaBusy = String(session?.busy ?? false);
  if (arrived || shown !== "answer") closeReplay();
  patch(byId("bar"), bar(session));
  patch(byId("offline"), offlineNote());
  patch(screen, [keyed(`${session?.id}/${shown}`, make("div", "page", screenNodes()))]);
  drawSheet();
  if (arrived) scrollTo(0, 0);
  // Whoever uses the keyboard goes on from here, and not from the top of the page.
  const lost = focused !== document.body && document.activeElement === document.body;
  const heir = (!arrived && screen.querySelector(".tray button:not(.off)")) || document.querySelector("h1");
  if (heir instanceof HTMLElement && (arrived || lost)) heir.focus({ preventScroll: true });
  arrived = false;
}

async function follow() {
  closeSheet();
  dismissOld();
  announce("");
  const [, id, name, ...within] = location.hash.split("/");
  try {
    if (location.hash.startsWith(LINK)) {
      const game = await gameIn(location.hash);
      return location.replace(`#/${keepSent(game)}/${openingScreen(game)}`);
    }
    const saved = id && id !== "logbook" ? load(id) : null;
    if (saved === undefined) throw new Refusal(say("app.saved.elsewhere"));
    if (saved?.deleted) throw new Refusal(say("app.saved.deleted"));
    session = saved && Session.of(id, saved);
  } catch (error) {
    session = null;
    location.replace("#/");
    return toast(textOf(reasonOf(error)));
  }
  const screen = /** @type {Screen} */ (name);
  if (session)
    session.arrive([...stepsOf(session.saved.game.aim), "try"].includes(screen) ? screen : "mission", within);
  if (session && ["advise", "puzzle", "seat"].includes(session.saved.game.aim)) warm("advice");
  shown = session?.screen ?? (id ? "logbook" : "home");
  [arrived, offlineTold] = [true, false];
  redraw();
}

/** @param {string} id */
function takeOver(id) {
  try {
    const saved = id === session?.id && load(id);
    if (saved && session?.adopt(saved)) for (const close of [closeSheet, dismiss]) close();
  } catch {
    return void follow(); // it says why, and leaves the game before anything overwrites it
  }
  redraw();
}

async function start() {
  try {
    await loadCatalogue();
  } catch {
    return patch(byId("screen"), [body("", title(words("app.trouble.title")), notice(words("app.trouble.start")))]);
  }
  knowExample();
  drawWith(draw);
  ignoreDoubleTaps();
  watchHost(redraw);
  watchOffline(redraw);
  watchOtherTabs(takeOver);
  addEventListener("error", ({ error }) => error && toast(textOf(reasonOf(error))));
  // A page that the browser had put to sleep was not told.
  addEventListener("pageshow", () => session && takeOver(session.id));
  addEventListener("hashchange", follow);
  addEventListener("keydown", (event) => {
    const undoing = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
    if (undoing && !document.activeElement?.closest("dialog, .names")) session?.undo();
  });
  // On the home screen no browser asks the player, and it keeps the games when room is short.
  if (matchMedia("(display-mode: standalone)").matches) void navigator.storage?.persist?.();
  await follow();
}

if (document.documentElement.className !== "too-old") await start();
