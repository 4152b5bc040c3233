// The least of a browser that the scripts need in order to load, and a small box to play with.
import { readFileSync } from "node:fs";

export const DECK = ["P1", "P2", "P3", "P4", "B1", "B2", "B3", "B4", "G1", "G2", "G3", "R4"];
const seating = { challenge: false, deck: DECK, size: 4, long: false, columns: 0, alone: 0 };
const seatings = [
  { ...seating, players: 3 },
  { ...seating, players: 2, columns: 2 },
];
const textContent = `{"en": ${readFileSync(new URL("../../model/language/en.json", import.meta.url), "utf8")}}`;
globalThis.document = { getElementById: () => ({ textContent }), documentElement: { lang: "en" } };
globalThis.location = { href: "https://example.org/crew/" };
globalThis.fetch = async () => Response.json({ boxes: [{ name: "small", seatings }] });
await (await import("../../cli/app/ui/catalogue.js")).loadCatalogue();
const { blankGame } = await import("../../cli/app/ui/versions.js");

export const emptyGame = (players = 3) => ({ ...blankGame("solve"), players, names: ["Ada", "민준"] });
