// Draws the page anew after a change, without losing a tap or the focus.

let draw = () => {};
let pressed = false;
let due = false;

/** @param {() => void} drawAll */
export function drawWith(drawAll) {
  draw = drawAll;
  const release = () => {
    pressed = false;
    if (due) flush();
  };
  addEventListener("pointerdown", () => (pressed = true), true);
  addEventListener("keydown", ({ key }) => (pressed ||= key === " "), true);
  // A timer, since the click comes after these.
  for (const event of ["pointerup", "pointercancel", "keyup", "blur", "contextmenu"]) {
    addEventListener(event, () => setTimeout(release));
  }
}

function flush() {
  // A button that is replaced between press and release gets no click.
  if (pressed || !due) return;
  due = false;
  draw();
}

export function redraw() {
  due = true;
  queueMicrotask(flush);
}

/**
 * Handlers must read the game when they run, since nodes that look the same are kept.
 * @param {HTMLElement} parent
 * @param {Node[]} children
 */
export function replace(parent, children) {
  const old = [...parent.childNodes];
  if (old.length === children.length && old.every((node, n) => node.isEqualNode(children[n]))) return;
  const focused = document.activeElement;
  const inside = focused instanceof HTMLElement && parent.contains(focused);
  parent.replaceChildren(...children);
  if (!inside) return;
  /** @type {HTMLElement[]} */
  const keyed = Array.from(parent.querySelectorAll("[data-key]"));
  const heir = keyed.find((node) => node.dataset.key === focused.dataset.key);
  /** @type {HTMLElement | null} */
  const fallback = parent.querySelector(".tray button:not([aria-disabled=true])") ?? parent.querySelector("h1");
  (heir ?? fallback)?.focus({ preventScroll: true });
}
