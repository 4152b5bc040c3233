// The records of cli/report/records.py, which explains them, as `as_json` writes them.

/** Such as "P7", or "?" if it is not known. */
export type Card = string;
export type Tone = "good" | "bad" | "unsure" | "plain";
export type Verdict = "winnable" | "unwinnable" | "unknown";
/** Plain text, or a kind and its text. */
export type Span = string | ["strong" | "code" | "card" | "name", string];
export type Words = Span[];

export interface Headline {
  said: Words;
  tone: Tone;
}

export interface Topic {
  title: Words;
  text: Words | null;
  points: Words[];
}

export interface Crew {
  names: string[];
  commander: number;
  dummy: number | null;
  terms: Record<string, string>;
}

export interface TaskLabel {
  owner: number | null;
  name: Words;
  card: Card;
  token: string | null;
  outcome: Words | null;
  judged: boolean;
  former: number | null;
}

export interface Share {
  seat: number;
  what: Words;
}

export interface SetupStep {
  text: Words;
  shares: Share[];
}

export interface SetupSteps {
  title: Words;
  steps: SetupStep[];
}

export interface Shown {
  seat: number;
  card: Card;
  mark: string | null;
}

export interface Frame {
  label: Words;
  text: Words | null;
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
  sign: Words;
  words: Words;
  tone: Tone;
  tight: boolean;
}

export interface Marks {
  cards: Mark[];
  legend: Words | null;
}

export interface Play {
  title: Words;
  setup: SetupStep[];
  tasks: TaskLabel[];
  tricks: TrickRow[];
  frames: Frame[];
  start: number;
  past: Card[];
  marks: Marks;
  preface: Words | null;
  ending: Words | null;
}

export interface Step {
  text: Words;
  cards: Card[];
}

export interface Argument {
  title: Words;
  steps: Step[];
  table: Frame;
  tasks: TaskLabel[];
  tricks: TrickRow[];
}

export interface CardGroup {
  label: Words;
  tone: Tone;
  cards: Card[];
}

export interface Choices {
  title: Words;
  groups: CardGroup[];
}

export interface Bar {
  label: Words;
  length: number;
  figures: Words[];
}

export interface Chart {
  title: Words;
  columns: Words[];
  bars: Bar[];
  why: Words;
}

export interface Charts {
  charts: Chart[];
  note: Words;
}

export interface TaskOwners {
  task: Words;
  verdicts: Verdict[];
  words: Words;
}

export interface Owners {
  title: Words;
  tasks: TaskOwners[];
  note: Words;
}

export interface Report {
  crew: Crew;
  headline: Headline;
  clash: Words[];
  remarks: Words[];
  warnings: Words[];
  hints: Words[];
  about: Words | null;
  effort: Words | null;
  choices: Choices | null;
  charts: Charts | null;
  dealt: Frame | null;
  rules: Words[];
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
  footnote: Words | null;
}
