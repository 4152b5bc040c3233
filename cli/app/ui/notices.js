// What is said beside the screens: a passing message, a word to a screen reader, a sheet.
/** @import { Child } from "../../web/pieces.js" */
/** @typedef {string | (Node | string)[]} Drawn */
/** @typedef {() => [title: Drawn, ...children: (Child | Child[])[]]} Sheet */
import { keyed, patch } from "../../web/patch.js";
import { make, shape } from "../../web/pieces.js";
import { words } from "../../web/words.js";
import { redraw } from "./redraw.js";

const TOAST_MS = 9000;
export const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
let timer = 0;
let saidAt = "";

/** @type {(label: string, onclick: () => void) => HTMLElement} */
const closer = (ariaLabel, onclick) => Object.assign(make("button", "icon", shape("close")), { onclick, ariaLabel });

export function dismiss() {
  clearTimeout(timer);
  const inside = byId("toast").contains(document.activeElement);
  byId("toast").replaceChildren();
  if (inside) document.querySelector("h1")?.focus({ preventScroll: true });
}

/** What was said on another screen, or offered for another game, goes. */
export const dismissOld = () => saidAt === location.hash || dismiss();

/**
 * @param {Drawn} text
 * @param {{ label: string, run: () => void }} [offer]
 */
export function toast(text, offer) {
  dismiss();
  saidAt = location.hash;
  const taken = () => (dismiss(), offer?.run());
  const button = offer && Object.assign(make("button", "offer", offer.label), { onclick: taken });
  const close = closer(words("app.dismiss"), dismiss);
  byId("toast").append(make("div", "", make("p", "", make("span", "", text), button), close));
  // One with an offer stays, since a slow reader must be able to take it.
  if (!offer) timer = window.setTimeout(dismiss, TOAST_MS);
}

/** @param {string} text */
export function announce(text) {
  if (byId("announcer").textContent !== text) byId("announcer").textContent = text;
}

const dialog = () => /** @type {HTMLDialogElement} */ (byId("sheet"));
/** @type {{ draw: Sheet, number: number } | null} */
let sheet = null;
let sheets = 0;

export const closeSheet = () => dialog().close();

/** Like a screen, it is drawn again at each change. */
export function drawSheet() {
  if (!sheet || !dialog().open) return;
  const [title, ...children] = sheet.draw();
  const heading = Object.assign(make("h2", "", title), { id: "sheet-title", tabIndex: -1 });
  const head = make("div", "sheet-head", heading, closer(words("app.close"), closeSheet));
  patch(dialog(), [keyed(`${sheet.number}`, make("div", "sheet", head, ...children))]);
}

/**
 * Shows a sheet, or the next step of the one that is open.
 * @param {Sheet} draw
 */
export function openSheet(draw) {
  sheet = { draw, number: ++sheets };
  dialog().onclick = (event) => event.target === dialog() && closeSheet();
  dialog().onclose = redraw;
  if (!dialog().open) dialog().showModal();
  drawSheet();
  (dialog().querySelector("input") ?? byId("sheet-title")).focus();
}
