// The records of cli/report/records.py, which explains them, as `as_json` writes them.

/** Such as "P7", or "?" if it is not known. */
export type Card = string;
export type Tone = "good" | "bad" | "unsure" | "plain";
export type Verdict = "winnable" | "unwinnable" | "unknown";

export interface Headline {
  verdict: string;
  detail: string;
  tone: Tone;
}

export interface Topic {
  title: string;
  text: string;
  points: string[];
}

export interface Crew {
  names: string[];
  commander: number;
  dummy: number | null;
  terms: Record<string, string>;
}

export interface TaskLabel {
  owner: number | null;
  name: string;
  card: Card;
  token: string | null;
  text: string;
  outcome: string;
  judged: boolean;
  former: number | null;
}

export interface Share {
  seat: number;
  name: string;
  text: string;
}

export interface SetupStep {
  text: string;
  shares: Share[];
}

export interface SetupSteps {
  title: string;
  steps: SetupStep[];
}

export interface Shown {
  seat: number;
  card: Card;
  mark: string | null;
}

export interface Frame {
  label: string;
  text: string;
  hands: Card[][];
  columns: [Card | null, Card | null][];
  face_down: Card[];
  won: number[];
  tasks: string[];
  table: (Card | null)[];
  tone: Tone;
  seat: number | null;
  leader: number | null;
  winner: number | null;
  moved: Card[];
  blunder: Card | null;
  instead: Card[];
  pile: Card[];
  fallen: number;
  labels: TaskLabel[];
  changed: number[];
  roles: number[];
  shown: Shown[];
}

export interface TrickRow {
  frame: number;
  leader: number;
  cards: Card[];
  winner: number | null;
  winning_card: Card | null;
  done: number[];
  pile: boolean;
}

export interface Mark {
  card: Card;
  sign: string;
  words: string;
  tone: Tone;
}

export interface Marks {
  cards: Mark[];
  legend: string;
}

export interface Play {
  title: string;
  setup: SetupStep[];
  tasks: TaskLabel[];
  tricks: TrickRow[];
  frames: Frame[];
  start: number;
  past: Card[];
  marks: Marks;
  preface: string;
  ending: string;
}

export interface Step {
  text: string;
  cards: Card[];
}

export interface Argument {
  title: string;
  steps: Step[];
  table: Frame;
  tasks: TaskLabel[];
  tricks: TrickRow[];
}

export interface CardGroup {
  label: string;
  tone: Tone;
  cards: Card[];
}

export interface Choices {
  title: string;
  groups: CardGroup[];
}

export interface Bar {
  label: string;
  length: number;
  figures: string[];
}

export interface Chart {
  title: string;
  columns: string[];
  bars: Bar[];
  why: string;
}

export interface Charts {
  charts: Chart[];
  note: string;
}

export interface TaskOwners {
  task: string;
  verdicts: Verdict[];
  words: string;
  text: string;
}

export interface Owners {
  title: string;
  tasks: TaskOwners[];
  note: string;
}

export interface Report {
  crew: Crew;
  headline: Headline;
  clash: string[];
  remarks: string[];
  warnings: string[];
  hints: string[];
  about: string;
  effort: string;
  choices: Choices | null;
  charts: Charts | null;
  dealt: Frame | null;
  rules: string[];
  tasks: TaskLabel[];
  owners: Owners | null;
  passes: SetupStep[];
  played: Play | null;
  notes: Topic[];
  held: Frame | null;
  argument: Argument | null;
  miss: Play | null;
  setup: SetupSteps | null;
  win: Play | null;
  topics: Topic[];
  footnote: string;
}
