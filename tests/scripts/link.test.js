import assert from "node:assert/strict";
import test from "node:test";
import { emptyGame } from "./page.js";

const { gameIn, linkTo } = await import("../../cli/app/ui/link.js");
const { say } = await import("../../cli/web/words.js");
const fragment = async (game) => new URL(await linkTo(game)).hash;

test("a link holds the whole game, even at the end of a sentence", async () => {
  for (const end of ["", ".", ") and more"]) {
    assert.deepEqual(await gameIn((await fragment(emptyGame())) + end), emptyGame());
  }
});

test("a link that is cut short, too large or no game is refused", async () => {
  const links = [
    (await fragment(emptyGame())).slice(0, -20),
    await fragment({ ...emptyGame(), note: "x".repeat(300_000) }),
    await fragment({ ...emptyGame(), me: 9 }),
  ];
  for (const link of links) await assert.rejects(gameIn(link), { said: say("app.saved.not-whole") });
});

test("a game from a later version says so", async () => {
  await assert.rejects(gameIn(await fragment({ version: 3 })), { said: say("app.saved.too-new") });
});
