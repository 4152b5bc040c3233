// Has the service worker keep the site on the device, and knows whether it does.
import { inBrowser, starting, watchHost } from "./host.js";

/** @typedef {"unready" | "ready" | "never" | null} OfflineState null under `crew app` */

const SCRIPT = new URL("../../offline.worker.js", import.meta.url);

/** @type {OfflineState} */
let state = inBrowser ? "never" : null;
/** @type {Set<(state: OfflineState) => void>} */
const listeners = new Set();

export const offlineState = () => state;

/**
 * Tells `listener` the state now and on each change, until the function returned is called.
 * @param {(state: OfflineState) => void} listener
 */
export function watchOffline(listener) {
  listeners.add(listener);
  listener(state);
  return () => void listeners.delete(listener);
}

/** @param {ServiceWorkerContainer} workers */
function keep(workers) {
  state = "unready";
  // A worker outlives a cache that was deleted, so only its own word counts.
  const check = () => workers.controller?.postMessage("whole?");
  workers.onmessage = ({ data }) => {
    const next = data.whole ? "ready" : "unready";
    if (next === state) return;
    state = next;
    for (const listener of listeners) listener(next);
  };
  workers.oncontrollerchange = check;
  check();

  // Once Python has started, the browser has the large files and need not fetch them twice.
  function install() {
    if (starting("main")) return;
    workers.register(SCRIPT).then(
      (registration) => registration.active?.postMessage("whole?"),
      () => {}, // online, the app works without
    );
  }
  watchHost(install);
  // A weak line may drop and return without the browser's notice.
  addEventListener("online", install);
  document.addEventListener("visibilitychange", () => document.hidden || install());
}

// Without a secure context there is none.
if (inBrowser && navigator.serviceWorker) keep(navigator.serviceWorker);
