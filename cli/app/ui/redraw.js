// Draws the page after a change, once for all that come together.

let draw = () => {};
let due = false;

/** @param {() => void} drawAll */
export function drawWith(drawAll) {
  draw = drawAll;
}

export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
  });
}
