import assert from "node:assert/strict";
import test from "node:test";

const entries = {
  cards: { count: { 0: "none", one: "a card", other: "{count} cards" } },
  marked: "**{who}** holds {R4}: `{typed}`",
  "list.and": " & ",
  "list.comma": "; ",
};
globalThis.document = {
  documentElement: { lang: "en" },
  getElementById: () => ({ textContent: JSON.stringify({ en: entries }) }),
};
const { joined, named, say, textOf, words } = await import("../../cli/web/words.js");

test("a number picks its form", () => {
  const said = [0, 1, 2].map((count) => words("cards", { count }));
  assert.deepEqual(said, ["none", "a card", "2 cards"]);
});

test("a name stays a name, and an argument is never read as marks", () => {
  const spans = [["name", "B2"], " holds ", ["card", "R4"], ": ", ["code", "**{R4}`"]];
  assert.deepEqual(say("marked", { who: named("B2"), typed: "**{R4}`" }), spans);
});

test("a list leaves out what is absent", () => {
  assert.equal(textOf(joined("and", [["a"], null, ["b"], false, ["c"]])), "a; b & c");
});
