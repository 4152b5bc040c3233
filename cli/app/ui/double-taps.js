// A double tap is one tap: the second would undo the first, or land on what has moved under the finger.

const DOUBLE_MS = 350;
const WOBBLE_PX = 10;

export function ignoreDoubleTaps() {
  let last = { time: -Infinity, x: 0, y: 0, box: new DOMRect() };
  /** @param {MouseEvent} event */
  function filter(event) {
    const { clientX: x, clientY: y, timeStamp: time } = event;
    const control = event.target instanceof Element ? event.target.closest("a, button, summary") : null;
    if (!event.detail) return; // from the keyboard
    const { box } = last;
    const within = x >= box.left && x < box.right && y >= box.top && y < box.bottom;
    if (time - last.time < DOUBLE_MS && (within || Math.hypot(x - last.x, y - last.y) < WOBBLE_PX)) {
      event.preventDefault();
      return event.stopPropagation();
    }
    // Stepping through an answer changes nothing, and is meant to be quick.
    if (control && !control.closest(".controls")) last = { time, x, y, box: control.getBoundingClientRect() };
  }
  addEventListener("click", filter, true);
}
