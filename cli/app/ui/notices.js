// What is said beside the screens: a passing message, a word to a screen reader, a sheet.
/** @typedef {string | (Node | string)[]} Drawn */
import { make, shape } from "../../web/pieces.js";
import { words } from "../../web/words.js";
import { refocus } from "./redraw.js";

const TOAST_MS = 9000;
const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
let timer = 0;

export function dismiss() {
  clearTimeout(timer);
  const focused = document.activeElement;
  const inside = focused instanceof HTMLElement && byId("toast").contains(focused);
  byId("toast").replaceChildren();
  if (inside) refocus(document.body, focused);
}

/**
 * @param {Drawn} text
 * @param {{ label: string, run: () => void }} [offer]
 */
export function toast(text, offer) {
  dismiss();
  const close = Object.assign(make("button", "icon", shape("close")), {
    onclick: dismiss,
    ariaLabel: words("app.dismiss"),
  });
  const taken = () => (dismiss(), offer?.run());
  const button = offer && Object.assign(make("button", "offer", offer.label), { onclick: taken });
  byId("toast").append(make("div", "", make("p", "", make("span", "", text), button), close));
  // One with an offer stays, since a slow reader must be able to take it.
  if (!offer) timer = window.setTimeout(dismiss, TOAST_MS);
}

/** @param {string} text */
export function announce(text) {
  if (byId("announcer").textContent !== text) byId("announcer").textContent = text;
}

const dialog = () => /** @type {HTMLDialogElement} */ (byId("sheet"));
export const closeSheet = () => dialog().close();

/**
 * Shows a sheet, or the next step of the one that is open.
 * @param {Drawn} title
 * @param {(Node | string | false | null | undefined)[]} children
 */
export function openSheet(title, ...children) {
  const heading = Object.assign(make("h2", "", title), { id: "sheet-title", tabIndex: -1 });
  const close = Object.assign(make("button", "icon", shape("close")), {
    onclick: closeSheet,
    ariaLabel: words("app.close"),
  });
  dialog().replaceChildren(make("div", "sheet", make("div", "sheet-head", heading, close), ...children));
  dialog().onclick = (event) => event.target === dialog() && closeSheet();
  if (!dialog().open) {
    const opener = /** @type {HTMLElement} */ (document.activeElement);
    // The browser gives the focus back only if the screen has not been drawn anew meanwhile.
    const lost = () => document.activeElement === document.body || dialog().contains(document.activeElement);
    dialog().onclose = () => !dialog().open && lost() && refocus(document.body, opener);
    dialog().showModal();
  }
  (dialog().querySelector("input") ?? heading).focus();
}
