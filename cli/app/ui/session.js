// The game that is open: its changes, their undoing, and what Python says may be done next.
/** @import { Act, Game, Screen } from "./types.js" */
/** @import { State, Words } from "../../web/records.js" */
/** @import { Saved } from "./saved.js" */
import { say, words } from "../../web/words.js";
import { hasMoreThanTheDeal, keepOnlyTheDeal, worded } from "./catalogue.js";
import { answerTo } from "./inquiry.js";
import { redraw } from "./redraw.js";
import { reasonOf } from "./refusal.js";
import { save } from "./saved.js";
import { dismiss, toast } from "./notices.js";

const KEPT = 100;
/** @type {Map<string, State>} */
const states = new Map();

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @type {(game: Game, trial: boolean) => string} */
const keyOf = (game, trial) => JSON.stringify([game, trial]);

/**
 * @param {State} state
 * @param {boolean} trial
 */
export function remember(state, trial = false, game = state.game) {
  states.set(keyOf(game, trial), state);
  for (const old of [...states.keys()].slice(0, -KEPT)) states.delete(old);
}

export class Session {
  /** @type {Screen} */
  screen = "mission";
  /** @type {number | null} The hand that is being entered. */
  slot = null;
  /** @type {Game | null} The game for which a hint was asked. */
  hinted = null;
  /** @type {Words | null} Why there is no state. */
  trouble = null;
  /** @type {{ game: Game, slot: number | null }[]} */
  #past = [];
  /** @type {number | null} How long the past was before the edits that Python has yet to see. */
  #unseen = null;
  #typing = "";
  #asking = false;
  #acting = false;
  /** @type {(() => unknown)[]} The taps that came while Python was making a change. */
  #waiting = [];
  #stored = true;

  /**
   * @param {string} id
   * @param {Saved} saved
   */
  constructor(id, saved) {
    this.id = id;
    this.saved = saved;
  }

  get game() {
    return this.saved.game;
  }

  /** The game without the cards tried aside, on which no answer depends. */
  get stated() {
    return { ...this.game, trial: null };
  }

  get trial() {
    return this.screen === "try";
  }

  get canUndo() {
    return this.#past.length > 0 || this.#acting;
  }

  /** Whether the screen is about to change. */
  get busy() {
    return this.#acting || this.#asking;
  }

  /** Undefined until Python has answered. */
  get state() {
    return states.get(keyOf(this.trial ? this.game : this.stated, this.trial));
  }

  /** @param {Screen} screen */
  href(screen) {
    return `#/${this.id}/${screen}`;
  }

  /** @param {Screen} screen */
  go(screen) {
    location.hash = this.href(screen);
  }

  /** @param {Partial<Saved>} fields */
  store(fields) {
    this.saved = { ...this.saved, ...fields };
    const told = !this.#stored && !fields.screen; // once a screen is enough
    this.#stored = save(this.id, this.saved);
    if (!this.#stored && !told) toast(words("app.saved.not-stored"));
  }

  /**
   * Takes in what another tab has made of the game. Returns whether that is news.
   * @param {Saved} saved
   */
  adopt(saved) {
    if (same(saved.game, this.game)) return false;
    this.#mark();
    this.saved = saved;
    this.#unseen = null;
    this.trouble = null;
    dismiss();
    return true;
  }

  /** Makes the game as it is now a step to go back to. */
  #mark(typing = "") {
    if (!typing || typing !== this.#typing) this.#past.push({ game: this.game, slot: this.slot });
    this.#typing = typing;
  }

  /** @param {Game} game */
  #show(game) {
    dismiss(); // what it said or offered was about the game before
    this.store({ game, changed: Date.now(), ...(!same(game.deal, this.game.deal) && { place: null, rescue: null }) });
    this.trouble = null;
    redraw();
  }

  /**
   * Taps take effect in their order, so one may have to wait for Python to finish the last.
   * @param {() => unknown} tap
   */
  inTurn(tap) {
    if (this.#acting) this.#waiting.push(tap);
    else tap();
  }

  /**
   * A change that needs no rule. It is shown at once, and taken back if Python objects.
   * @param {(game: Game) => Game | void} change
   * @param {string} typing Names a text field, whose keystrokes are undone together.
   */
  edit(change, typing = "") {
    this.inTurn(() => {
      const copy = structuredClone(this.stated);
      const game = change(copy) ?? copy;
      if (same(game, this.stated)) return;
      if (!this.state?.fault) this.#unseen ??= this.#past.length;
      this.#mark(typing);
      this.#show(game);
    });
  }

  /**
   * A change that Python makes.
   * @param {Act} act
   * @param {() => unknown} then Runs if it was made.
   */
  act(act, trial = this.trial, then = () => {}) {
    this.inTurn(async () => {
      const before = this.game;
      this.#acting = true;
      redraw();
      try {
        /** @type {State} */
        const state = await answerTo({ ask: "state", game: trial ? before : this.stated, trial, act });
        remember(state, trial);
        if (this.game === before) {
          if (!same(state.game, before)) this.#mark();
          this.#unseen = null;
          this.#show(state.game);
          then();
        }
      } catch (error) {
        toast(worded(before, reasonOf(error)));
      }
      this.#acting = false;
      while (!this.#acting && this.#waiting.length) this.#waiting.shift()?.();
      redraw();
    });
  }

  undo() {
    this.inTurn(() => {
      this.#unseen = null;
      this.#back();
    });
  }

  #back() {
    const before = this.#past.pop();
    if (!before) return;
    this.slot = before.slot;
    this.#typing = "";
    this.#show(before.game);
  }

  /** Asks for the state, if it is not known. One question at a time, about the latest game. */
  async refresh() {
    if (this.#asking || this.state || this.trouble) return;
    const { trial, game: asked } = this;
    const game = trial ? asked : this.stated;
    this.#asking = true;
    try {
      remember(await answerTo({ ask: "state", game, trial }), trial, game);
    } catch (error) {
      if (this.game === asked) this.trouble = reasonOf(error);
    }
    this.#asking = false;
    redraw();
  }

  /** Takes back the edits that have made the deal impossible, one at a time to spare the others. */
  vet() {
    const { state, game } = this;
    if (!state || this.#unseen === null) return;
    if (!state.fault || this.#past.length <= this.#unseen) return void (this.#unseen = null);
    this.#back();
    const insist = () => this.edit(() => keepOnlyTheDeal(structuredClone(game)));
    const offer = hasMoreThanTheDeal(game) ? { label: words("app.impossible.insist"), run: insist } : undefined;
    toast(worded(game, say("app.impossible.change", { fault: state.fault })), offer);
  }
}
