import assert from "node:assert/strict";
import test from "node:test";
import { DECK, emptyGame } from "./page.js";

const { placesOf, put, takeOut } = await import("../../cli/app/ui/hands.js");
const cardsOf = (game) => placesOf(game).map((place) => place.cards);

test("a card that is taken out goes back to where it was, if that is free", () => {
  const game = emptyGame();
  put(game, "0", "P1");
  put(game, "1", "P1");
  assert.deepEqual(cardsOf(game), [[], ["P1"], []]);
  takeOut(game, "P1");
  assert.deepEqual(cardsOf(game), [["P1"], [], []]);
  put(game, "1", "P1");
  put(game, "0", "P2");
  takeOut(game, "P1");
  assert.deepEqual(cardsOf(game), [["P2"], [], []]);
  takeOut(game, "P2");
  assert.deepEqual(cardsOf(game), [[], [], []]);
});

test("only the last hand fills itself, and it follows each correction", () => {
  const game = emptyGame();
  DECK.slice(0, 8).forEach((code, n) => put(game, `${n >> 2}`, code));
  assert.deepEqual(placesOf(game)[2].rest, DECK.slice(8));
  takeOut(game, "P1");
  assert.deepEqual(placesOf(game)[2].rest, []);
  put(game, "0", "R4");
  assert.deepEqual(placesOf(game)[2].rest, ["P1", "G1", "G2", "G3"]);
});

test("a column keeps its lower card while its top is put right", () => {
  const game = emptyGame(2);
  for (const [place, code] of Object.entries({ up: "P1", down: "P2" })) put(game, place, code);
  put(game, "up", "P3");
  takeOut(game, "P1");
  put(game, "up", "B1");
  const [, up, down] = placesOf(game).map((place) => place.cells);
  assert.deepEqual({ up, down }, { up: ["B1", "P3"], down: ["P2", null] });
});
