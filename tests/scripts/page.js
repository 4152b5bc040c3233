// The least of a browser that the scripts need in order to load.
import { readFileSync } from "node:fs";

const textContent = readFileSync(new URL("../../model/language/en.json", import.meta.url), "utf8");
globalThis.document = { getElementById: () => ({ textContent }) };
globalThis.location = { href: "https://example.org/crew/" };

export const HAND = ["?", "?", "?", "?"];
export const DECK = ["P1", "P2", "P3", "P4", "B1", "B2", "B3", "B4", "G1", "G2", "G3", "R4"];

/** Three empty hands of four cards. */
export const emptyGame = (dummy = null) => ({
  version: 1,
  aim: "solve",
  me: 0,
  terrain: null,
  dummy,
  trial: null,
  deal: {
    game: "planet-nine",
    mission: 1,
    names: ["Ada", "민준", "Cy"],
    deck: DECK,
    hands: [[...HAND], [...HAND], [...HAND]],
    covers: {},
    tasks: [],
    played: [],
  },
});
