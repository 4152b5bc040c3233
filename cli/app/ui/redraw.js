// Draws the page anew after a change, without losing a tap or the focus.

let draw = () => {};
let pressed = false;
let due = false;

/** @param {() => void} drawAll */
export function drawWith(drawAll) {
  draw = drawAll;
  let releasing = 0;
  const press = () => {
    clearTimeout(releasing); // input goes ahead of timers, so the last release may still be pending
    pressed = true;
  };
  const release = () => {
    clearTimeout(releasing);
    // A timer, since the click comes after the release.
    releasing = setTimeout(() => {
      pressed = false;
      flush();
    });
  };
  addEventListener("pointerdown", press, true);
  addEventListener("keydown", ({ key }) => key === " " && press(), true);
  addEventListener("keyup", ({ key }) => key === " " && release());
  for (const event of ["pointerup", "pointercancel", "blur", "contextmenu"]) addEventListener(event, release);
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
  const focused = document.activeElement;
  if (old.length === children.length && old.every((node, n) => node.isEqualNode(children[n]))) {
    // What a field holds is no part of its looks.
    const fields = children.flatMap((child) =>
      child instanceof Element ? Array.from(child.querySelectorAll("input")) : [],
    );
    parent
      .querySelectorAll("input")
      .forEach((field, n) => field === focused || field.type === "file" || (field.value = fields[n].value));
    return;
  }
  const inside = focused instanceof HTMLElement && parent.contains(focused);
  parent.replaceChildren(...children);
  if (inside) refocus(parent, focused);
}

/**
 * Gives the focus to the node that has taken the place of `gone`, or else to a good place to go on from.
 * @param {HTMLElement} parent
 * @param {HTMLElement} gone
 */
export function refocus(parent, gone) {
  /** @type {HTMLElement[]} */
  const keyed = Array.from(parent.querySelectorAll("[data-key]"));
  const heir = keyed.find((node) => node.dataset.key === gone.dataset.key);
  /** @type {HTMLElement | null} */
  const fallback = parent.querySelector(".tray button:not([aria-disabled=true])") ?? document.querySelector("h1");
  (heir ?? fallback)?.focus({ preventScroll: true });
  if (!(heir instanceof HTMLInputElement && gone instanceof HTMLInputElement)) return;
  heir.value = gone.value;
  heir.setSelectionRange(gone.selectionStart, gone.selectionEnd);
}
