// The game that is open: its changes, their undoing, and what Python says of it.
/** @import { Game, Saved, Screen, Stated } from "./types.js" */
/** @import { State, Words } from "../../web/records.js" */
/** @typedef {{ before: Partial<Game>, screen: Screen, marked?: string | null, typing?: string }} Step */
import { words } from "../../web/words.js";
import { worded } from "./crew.js";
import { add } from "./events.js";
import { answerTo } from "./inquiry.js";
import { dismiss, toast } from "./notices.js";
import { redraw } from "./redraw.js";
import { reasonOf } from "./refusal.js";
import { loadPast, save, savePast } from "./saved.js";
import { statedOf } from "./stated.js";

const KEPT_STATES = 100;
const KEPT_STEPS = 200;
/** @type {Map<string, State>} */
const states = new Map();
/** @type {Map<string, Session>} */
const sessions = new Map();

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @type {(game: Stated | null, state: State) => State} */
export function remember(game, state) {
  states.set(JSON.stringify(game), state);
  for (const old of [...states.keys()].slice(0, -KEPT_STATES)) states.delete(old);
  return state;
}

/** @type {(game: Stated | null) => Promise<State>} */
const stateOf = async (game) =>
  states.get(JSON.stringify(game)) ?? remember(game, await answerTo({ ask: "state", game }));

/** @type {(game: Game, change: (game: Game) => Game | void) => Game} */
function changed(game, change) {
  const copy = structuredClone(game);
  return change(copy) ?? copy;
}

export class Session {
  /** @type {Screen} */
  screen = "mission";
  /** @type {string[]} The rest of the address: an answer's view, and its rescue. */
  within = [];
  /** @type {{ game: Game, step: number } | null} The game for which hints were asked, and how many. */
  #hinted = null;
  /** Whether the deck stays on the tasks' screen although all are picked. */
  picking = false;
  /** @type {Words | null} Why there is no state. */
  trouble = null;
  /** @type {State | undefined} The last that was known, which stays on the screen until the next. */
  #last;
  /** @type {{ of: Game, is: Stated | null } | undefined} A game that is kept is never changed in place. */
  #stated;
  #asking = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waiting = 0;
  #stored = true;

  /**
   * @param {string} id
   * @param {Saved} saved
   */
  constructor(id, saved) {
    this.id = id;
    this.saved = saved;
  }

  /** There is one for each game, since a tap may still be waiting in it. @type {(id: string, saved: Saved) => Session} */
  static of(id, saved) {
    const session = sessions.get(id) ?? new Session(id, saved);
    sessions.set(id, session);
    session.adopt(saved);
    return session;
  }

  get trial() {
    return this.screen === "try";
  }

  get game() {
    return (this.trial && this.saved.trial) || this.saved.game;
  }

  /** Null while something is missing. */
  get stated() {
    if (this.#stated?.of !== this.game) this.#stated = { of: this.game, is: statedOf(this.game) };
    return this.#stated.is;
  }

  /** How many hints were asked for since the last move. */
  get hints() {
    return this.#hinted && same(this.#hinted.game, this.game) ? this.#hinted.step : 0;
  }

  hint() {
    this.#hinted = { game: this.game, step: this.hints + 1 };
    redraw();
  }

  get canUndo() {
    return !this.trial && (this.#waiting > 0 || loadPast(this.id).length > 0);
  }

  /** Whether the screen is about to change. */
  get busy() {
    return this.#waiting > 0 || this.#asking;
  }

  /** Undefined until Python has answered. */
  get state() {
    return states.get(JSON.stringify(this.stated));
  }

  /** For what would otherwise flicker at each tap. */
  get latest() {
    return (this.#last = this.stated && !this.trouble ? (this.state ?? this.#last) : undefined);
  }

  /** @param {string} screen */
  href(screen) {
    return `#/${this.id}/${screen}`;
  }

  /** @param {string} screen */
  go(screen) {
    location.hash = this.href(screen);
  }

  /** @type {(screen: Screen, within: string[]) => void} */
  arrive(screen, within) {
    Object.assign(this, { screen, within, picking: false });
    this.#last = undefined;
    this.store({ screen: [screen, ...within].join("/") });
  }

  /** @param {Partial<Saved>} fields */
  store(fields) {
    const saved = { ...this.saved, ...fields };
    if (!fields.screen && same(saved, this.saved)) return;
    this.saved = saved;
    const told = !this.#stored && !fields.screen; // once a screen is enough
    this.#stored = save(this.id, saved);
    if (!this.#stored && !told) toast(words("app.saved.not-stored"));
  }

  /**
   * Takes in what another tab has made of the game. Returns whether that is news.
   * @param {Saved} saved
   */
  adopt(saved) {
    const news = !same(saved.game, this.saved.game);
    this.saved = saved;
    if (news) this.trouble = null;
    return news;
  }

  /** @type {(game: Game, marked?: string | null) => void} */
  #show(game, marked = this.saved.marked) {
    dismiss(); // what it said or offered was about the game before
    const question = (/** @type {Game} */ each) => statedOf({ ...each, names: [] });
    const answered = same(question(game), question(this.saved.game));
    // A name or a result that is put right later does not make it a later game.
    const anew = answered ? {} : { changed: Date.now(), place: null, status: null, finding: null, trial: null };
    this.store(this.trial ? { trial: game } : { game, marked, ...anew });
    this.trouble = null;
    redraw();
  }

  /**
   * Taps take effect in their order, so one may have to wait for Python to judge the last.
   * @param {() => unknown} tap
   */
  inTurn(tap) {
    if (this.#waiting) this.#enqueue(tap);
    else tap();
  }

  /** @param {() => unknown} tap */
  #enqueue(tap) {
    this.#waiting++;
    this.#queue = this.#queue
      .then(tap)
      .catch((error) => toast(worded(this.game, reasonOf(error))))
      .finally(() => (this.#waiting--, redraw()));
    redraw();
  }

  /**
   * Changes just that, even if the game then has a fault, which is shown.
   * @param {(game: Game) => Game | void} change
   * @param {{ marked?: string | null, typing?: string, screen?: Screen }} options The keystrokes of one field are undone together.
   */
  edit(change, { marked = this.saved.marked, typing, screen = this.screen } = {}) {
    const [game, next] = [this.game, changed(this.game, change)];
    const fields = Object.entries(game).filter(([key, value]) => !same(value, Reflect.get(next, key)));
    if (!fields.length) return;
    /** @type {Step[]} */
    const past = loadPast(this.id);
    const step = { before: Object.fromEntries(fields), screen, marked: this.saved.marked, typing };
    if (!this.trial && !(typing && typing === past.at(-1)?.typing))
      savePast(this.id, [...past, step].slice(-KEPT_STEPS));
    this.#show(next, marked);
  }

  /**
   * A move of the game, which is made only if Python accepts it.
   * @param {(game: Game, state: State) => Game | void} change It may throw a Refusal.
   */
  attempt(change) {
    const { screen, trial } = this;
    this.#enqueue(async () => {
      // Another screen may change the game meanwhile.
      while (this.trial === trial) {
        const { game } = this;
        const now = await stateOf(statedOf(game));
        const next = changed(game, (copy) => change(copy, now));
        const state = await stateOf(statedOf(next));
        if (state.fault) return toast(worded(game, state.fault.text));
        for (const event of state.follows) add(next, event);
        if (this.trial === trial && same(this.game, game)) return this.edit(() => next, { screen });
      }
    });
  }

  /** Goes to where the change was made, so that it is seen. */
  undo() {
    this.inTurn(() => {
      /** @type {Step[]} */
      const past = loadPast(this.id);
      const [step, { game, marked }] = [past.pop(), this.saved];
      if (!step || this.trial) return;
      savePast(this.id, past);
      this.#show({ ...game, ...step.before }, step.marked ?? null);
      if (step.screen !== this.screen) this.go(step.screen);
      toast(words("app.undone"), { label: words("app.redo"), run: () => this.edit(() => game, { marked }) });
    });
  }

  /** Asks for the state, if it is not known. One question at a time, about the latest game. */
  async refresh() {
    const { game, stated, state } = this;
    if (state && !this.trial) this.store({ status: state.fault ? "fault" : (state.turn?.status ?? null) });
    if (!stated || state || this.#asking || this.trouble) return;
    this.#asking = true;
    try {
      await stateOf(stated);
    } catch (error) {
      if (this.game === game) this.trouble = reasonOf(error);
    }
    this.#asking = false;
    redraw();
  }
}
