// What the app keeps and sends. Python's own records are in records.d.ts.
import type { Box, Part, State } from "../../web/records.js";

export type Aim = "solve" | "review" | "advise" | "puzzle";
export type Screen = "mission" | "cards" | "tasks" | "play" | "answer" | "try";
export type Act = unknown[];
export type Question = { ask: string; [argument: string]: unknown };

export interface Task {
  card?: string;
  id?: string;
  owner: number | null;
  token?: string | null;
  prediction?: number;
}

/** A deal as in docs/format.md. The page leaves the fields that are not named here to Python. */
export interface Deal {
  game: string;
  mission: number | null;
  names: string[];
  deck: string[];
  hands: string[][];
  covers: Record<string, string>;
  tasks: Task[];
  played: unknown[];
  [field: string]: unknown;
}

export interface Game {
  version: number;
  aim: Aim;
  me: number;
  terrain: number | null;
  dummy: number | null;
  deal: Deal;
  trial: Deal | null;
}

export interface Catalogue {
  boxes: Box[];
  example: { state: State; review: Part };
}
