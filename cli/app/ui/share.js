// Takes games in and out: as a link, or as a .crew file.
/** @import { Session } from "./session.js" */
import { make, shape } from "../../web/pieces.js";
import { say, words } from "../../web/words.js";
import { worded } from "./catalogue.js";
import { answerTo } from "./inquiry.js";
import { base64, linkTo } from "./link.js";
import { closeSheet, openSheet, toast } from "./notices.js";
import { reasonOf } from "./refusal.js";
import { button } from "./widgets.js";

// One byte over the readers' limit, so that they can say so.
const MOST_BYTES = 1_048_577;

/** @param {Session} session */
async function download(session) {
  closeSheet();
  try {
    const text = await answerTo({ ask: "save", game: session.stated });
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    const name = words("app.share.file-name", { mission: session.game.deal.mission ?? 0 });
    Object.assign(document.createElement("a"), { href, download: `${name}.crew` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    toast(worded(session.game, say("app.share.no-file", { fault: reasonOf(error) })));
  }
}

/** @param {Session} session */
export async function shareSheet(session) {
  const url = await linkTo(session.stated);
  const input = Object.assign(document.createElement("input"), {
    value: url,
    readOnly: true,
    ariaLabel: words("app.share.link"),
  });
  input.onfocus = () => input.select();
  const said = Object.assign(make("p", "note", words("app.share.note")), { role: "status" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(url);
      said.textContent = words("app.share.copied");
    } catch {
      input.focus();
      said.textContent = words("app.share.copy-by-hand");
    }
  };
  const send =
    "share" in navigator &&
    button("send", "lined", () => navigator.share({ url }).catch(() => {}), words("app.share.send"));
  const file = button(
    "file",
    "lined",
    () => download(session),
    shape("file"),
    make("span", "", worded(session.game, say("app.share.save"))),
  );
  openSheet(
    words("app.share.title"),
    input,
    said,
    make("div", "tools", button("copy", "big", copy, words("app.share.copy")), send, file),
  );
}

/**
 * Rejects with a Refusal.
 * @param {File} file
 */
export async function gameInFile(file) {
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  return answerTo({ ask: "open", file: base64(bytes) });
}
