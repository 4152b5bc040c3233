import assert from "node:assert/strict";
import test from "node:test";
import { DECK, emptyGame, HAND } from "./page.js";
import { fillLast, longSeat, makeLong, put, slotsOf, takeOut, unplaced } from "../../cli/app/ui/slots.js";

const hand = (seat) => ({ seat, kind: "hand" });

test("a card leaves the hand that it was in", () => {
  const game = emptyGame();
  put(game, hand(0), "P1");
  put(game, hand(1), "P1");
  assert.deepEqual(game.deal.hands, [HAND, ["P1", "?", "?", "?"], HAND]);
  assert.deepEqual(unplaced(game), DECK.slice(1));
});

test("a full hand takes no card, and only the last hand fills itself", () => {
  const game = emptyGame();
  for (const code of DECK.slice(0, 4)) put(game, hand(0), code);
  assert.equal(put(game, hand(0), "R4"), false);
  assert.equal(fillLast(game, hand(0)), null);
  for (const code of DECK.slice(4, 8)) put(game, hand(1), code);
  assert.equal(fillLast(game, hand(1)), 2);
  assert.deepEqual(game.deal.hands[2], DECK.slice(8));
});

test("a face-down card needs one on top, and goes back with it", () => {
  const game = emptyGame(2);
  assert.equal(put(game, { seat: 2, kind: "down" }, "P2"), false);
  put(game, { seat: 2, kind: "up" }, "P1");
  put(game, { seat: 2, kind: "down" }, "P2");
  assert.deepEqual(game.deal.covers, { P1: "P2" });
  const rooms = slotsOf(game).map(({ kind, room }) => `${kind} ${room}`);
  assert.deepEqual(rooms, ["hand 4", "up 1", "down 1", "hand 4"]);
  takeOut(game, "P1");
  assert.deepEqual(game, emptyGame(2));
});

test("the extra card can go to another seat", () => {
  const game = emptyGame();
  assert.equal(longSeat(game), null);
  game.deal.hands[0].push("?");
  makeLong(game, 2);
  assert.deepEqual([longSeat(game), game.deal.hands.flat().length], [2, 13]);
});
