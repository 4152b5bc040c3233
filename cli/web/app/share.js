// Takes games in and out: as a link, or as a .crew file.
/** @import { Session } from "./session.js" */
import { make, shape } from "../pieces.js";
import { answerTo, messageOf } from "./inquiry.js";
import { base64, linkTo } from "./link.js";
import { closeSheet, openSheet, toast } from "./notices.js";
import { button } from "./widgets.js";

// One byte over the readers' limit, so that they can say so.
const MOST_BYTES = 1_048_577;

/** @param {Session} session */
async function download(session) {
  closeSheet();
  try {
    const text = await answerTo({ ask: "save", game: session.stated });
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    const { mission } = session.game.deal;
    Object.assign(document.createElement("a"), { href, download: `${mission ? `mission-${mission}` : "game"}.crew` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    toast(`The file cannot be written yet. ${messageOf(error)} A link holds even half a game.`);
  }
}

/** @param {Session} session */
export async function shareSheet(session) {
  const url = await linkTo(session.stated);
  const input = Object.assign(document.createElement("input"), { value: url, readOnly: true, ariaLabel: "The link" });
  input.onfocus = () => input.select();
  const said = Object.assign(make("p", "note", "The link holds the whole game. Nothing is uploaded."), { role: "status" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(url);
      said.textContent = "The link is copied.";
    } catch {
      input.focus();
      said.textContent = "This browser will not copy it for you. The link is selected: copy it by hand.";
    }
  };
  const send = "share" in navigator && button("send", "lined", () => navigator.share({ url }).catch(() => {}), "Send it");
  const file = button("file", "lined", () => download(session), shape("file"), "Save as a .crew file");
  openSheet("Share this game", input, said, make("div", "tools", button("copy", "big", copy, "Copy the link"), send, file));
}

/**
 * Rejects with a message for the player.
 * @param {File} file
 */
export async function gameInFile(file) {
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  return answerTo({ ask: "open", file: base64(bytes) });
}
