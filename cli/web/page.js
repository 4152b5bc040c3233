// The page of --html. Its place is kept in the URL's fragment, as in #win-12.
import { mountReplay } from "./replay.js";

const [line, at] = location.hash.slice(1).split("-");
window.addEventListener("hashchange", () => location.reload());
mountReplay(
  /** @type {HTMLElement} */ (document.querySelector("main")),
  JSON.parse(document.getElementById("report")?.textContent ?? ""),
  {
    place: { line: /** @type {import("./replay.js").LineName} */ (line), at: Number(at) },
    onPlace: (place) => history.replaceState(null, "", `#${place.line}-${place.at}`),
  },
);
