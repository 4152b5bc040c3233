// The records of cli/app/, as JSON.
import type { Charts, Crew, Headline, Play, Report, Words } from "../report.js";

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

export interface Page {
  number: number | null;
  summary: Words;
  topics: [Words, Words][];
  tasks: number | null;
  tokens: string[];
  difficulty: number;
  task_ids: string[];
  announced: { card: string; question: Words }[];
}

export interface TaskCard {
  id: string;
  text: Words;
  difficulty: Record<number, number>;
}

export interface Seating {
  players: number;
  challenge: boolean;
  game: Game;
}

export interface Box {
  name: string;
  title: Words;
  terms: Crew["terms"];
  seatings: Seating[];
  pages: Page[];
  logbook: number;
  task_deck: string[];
  task_cards: TaskCard[];
  never_dummy: string[];
}

export interface Catalogue {
  boxes: Box[];
  example: { state: State; review: Part };
}

export interface Option {
  label: Words | string;
  act: Act;
  chosen: boolean;
  off: boolean;
}

export interface Choice {
  title: Words;
  options: Option[];
  note: Words | null;
  cards: boolean;
}

export interface Talker {
  name: string;
  cards: { card: string; marks: Option[] }[];
}

export interface Turn {
  crew: Crew;
  line: Play;
  warnings: Words[];
  ending: Headline | null;
  seat: number | null;
  prompt: Words | null;
  cards: string[];
  guessing: boolean;
  talkers: Talker[];
  pile: string[];
  asides: Choice[];
}

export interface State {
  game: Game;
  gap: { screen: Screen; text: Words } | null;
  fault: Words | null;
  warning: Words | null;
  room: { sure: string[]; maybe: string[] }[];
  set_up: { tasks: Choice[][]; others: Choice[] } | null;
  unsettled: Words | null;
  turn: Turn | null;
  views: { ask: string; title: Words }[];
}

export interface Next {
  question: Question;
  doing: Words;
  done: number | null;
}

export interface Part {
  report: Report | null;
  deals: Record<string, Deal> | null;
  rescues: { text: Words; question: Question }[];
  next: Next | null;
}

export interface Help {
  headline: Headline;
  good: string[];
  bad: string[];
  remarks: Words[];
  charts: Charts | null;
  follow: { label: Words; act: Act }[];
}
