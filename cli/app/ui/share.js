// Takes games in and out: one as a link or a .crew file, or all as one file.
/** @import { Session } from "./session.js" */
/** @import { Game } from "./types.js" */
import { make, shape } from "../../web/pieces.js";
import { say, words } from "../../web/words.js";
import { worded } from "./crew.js";
import { inBrowser } from "./host.js";
import { answerTo } from "./inquiry.js";
import { base64, linkTo } from "./link.js";
import { closeSheet, openSheet, toast } from "./notices.js";
import { redraw } from "./redraw.js";
import { reasonOf, Refusal } from "./refusal.js";
import { allGames } from "./saved.js";
import { gapOf, statedOf } from "./stated.js";
import { button, note } from "./widgets.js";

// One byte over the readers' limit, so that they can say so.
const MOST_BYTES = 40_000_001;

/** @type {(name: string, text: string) => void} */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function saveAll() {
  download(`${words("app.home.file-name")}.json`, allGames());
  // Firefox asks the player, so this waits until they care about keeping games.
  void navigator.storage?.persist?.();
}

/** @param {Game} game */
async function saveOne(game) {
  closeSheet();
  try {
    const gap = gapOf(game);
    if (gap) throw new Refusal(gap.text);
    const text = await answerTo({ ask: "save", game: statedOf(game) });
    download(`${words("app.share.file-name", { mission: game.mission ?? 0 })}.crew`, text);
  } catch (error) {
    toast(worded(game, say("app.share.no-file", { fault: reasonOf(error) })));
  }
}

/** @param {Session} session */
export async function shareSheet({ saved: { game } }) {
  const url = await linkTo(game);
  let said = say("app.share.note", { here: !inBrowser });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(url);
      said = say("app.share.copied");
    } catch {
      document.getElementById("link")?.focus();
      said = say("app.share.copy-by-hand");
    }
    redraw();
  };
  const send = () => navigator.share({ url }).catch(() => {});
  openSheet(() => {
    const input = Object.assign(document.createElement("input"), { id: "link", value: url, readOnly: true });
    input.ariaLabel = words("app.share.link");
    input.onfocus = ({ target }) => /** @type {HTMLInputElement} */ (target).select();
    const file = make("span", "", worded(game, say("app.share.save")));
    return [
      words("app.share.title"),
      input,
      Object.assign(note(worded(game, said)), { role: "status" }),
      make(
        "div",
        "tools",
        button("copy", inBrowser ? "big" : "lined", copy, words("app.share.copy")),
        inBrowser && "share" in navigator && button("send", "lined", send, words("app.share.send")),
        button("file", inBrowser ? "lined" : "big", () => saveOne(game), shape("file"), file),
      ),
    ];
  });
}

/**
 * Rejects with a Refusal.
 * @param {File} file
 * @returns {Promise<import("../../web/records.js").Opened[]>}
 */
export async function gamesInFile(file) {
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  return answerTo({ ask: "open", file: base64(bytes) });
}
