// What the app keeps and sends. Python's own records are in records.d.ts, and docs/app.md has the format.
import type { Place } from "../../web/replay.js";
import type { Box, Part, Seating, State } from "../../web/records.js";

export type Aim = "solve" | "review" | "advise" | "puzzle" | "seat";
export type Grade = "easy" | "medium" | "hard";
/** Of a game among advisers. docs/bots.md has the stages. */
export type Choice = [stage: string, choice: unknown];
export type Screen = "mission" | "cards" | "tasks" | "play" | "answer" | "try";
export type Question = { ask: string; [argument: string]: unknown };
export type Result = "won" | "lost" | "uncounted";

/** 0 to 4 are the people, and 5 is the dummy. A player keeps their cards when the seats change. */
export type Player = number;
/** A card that was tapped into a cell of a place: a player's number, or the dummy's "up" or "down". */
export type Claim = [card: string, place: string, cell: number];

/** One with neither `card` nor `id` is a gap. */
export interface Task {
  card?: string;
  id?: string;
  owner: Player | null;
  prediction?: number | null;
  /** The card that has left this gap, and had its owner. */
  was?: string;
}

/** In a game, `seat` is a player. An event with `after` hangs on so many cards having been played. */
export interface Event {
  play?: string;
  pile?: string[];
  show?: string;
  mark?: string | null;
  drawn?: string;
  turned?: string;
  under?: string;
  lacks?: string[];
  seat?: number;
  after?: number;
}

/** A change that Python offers. Its numbers are seats. */
export type Act =
  | ["owner" | "role" | "predict", number, number]
  | ["pass" | "rewind", number]
  | ["tokens", (string | null)[] | null]
  | ["handover", [task: number, to: number] | null]
  | ["signal", [direction: "left" | "right", card: string, seat: number] | null]
  | ["choose", Choice[]]
  | ["add", Event];

/** All that was tapped. What does not apply to the mission or the seating is kept, and left out of the deal. */
export interface Game {
  version: 2;
  aim: Aim;
  box: string;
  mission: number | null;
  players: number;
  challenge: boolean;
  names: string[];
  me: Player;
  dummy: number;
  long: Player | null;
  dealt: Claim[];
  /** Mission 46's card lies face down in one of the dummy's columns. */
  buried: boolean;
  timed: boolean;
  terrain: number | null;
  tasks: Task[];
  tokens: (string | null)[] | null;
  change: "changed" | "unchanged" | "unknown" | null;
  roles: (Player | null)[];
  passers: Player[];
  handover: "open" | { task: number | null; to: Player | null } | null;
  signal: "open" | "left" | "right" | null;
  passed: Record<Player, string>;
  events: Event[];
  result: Result | null;
  /** It begins after `start` cards. If it is `strict`, a wrong card is answered at once. */
  puzzle?: { grade: Grade; seed: number; daily: boolean; start: number; strict: boolean };
  /** Of a game among advisers. Its cards and tasks are filled in only once it is over. */
  sitting?: { seed: number; choices: Choice[] };
  /** Only a file has these: a deck of its own, and the fields of its deal that no screen edits. */
  seating: Seating | null;
  given: Record<string, unknown>;
}

/** A game of version 1, around a deal as in docs/format.md. Python hands games over like this too. */
export interface DealGame {
  version: 1;
  aim: Aim;
  me: number;
  terrain: number | null;
  dummy: number | null;
  deal: any;
  trial?: any;
}

/** A game as Python is asked about it: the deal as set up, and what happened then. */
export interface Stated {
  aim: Aim;
  me: number;
  dummy: number | null;
  terrain: number | null;
  passers: number[];
  deal: Record<string, unknown>;
  events: Event[];
}

export interface Saved {
  game: Game;
  changed: number;
  deleted?: number;
  /** The game whose mission or players were changed to start this one. */
  after?: string;
  /** The game in which another card is being tried. */
  trial?: Game | null;
  /** Where the player was: the address after the game's id, the step of an answer, and the hand. */
  screen?: string;
  place?: Place | null;
  marked?: string | null;
  /** What Python last said of this very game. */
  status?: string | null;
  finding?: string | null;
}

export interface Catalogue {
  boxes: Box[];
  example: { game: DealGame; state: State; review: Part };
}
