// The game that is open: its changes, their undoing, and what Python says may be done next.
/** @import { Act, Game, Screen, State } from "./types.js" */
/** @import { Saved } from "./saved.js" */
import { keepOnlyTheDeal } from "./catalogue.js";
import { answerTo, messageOf } from "./inquiry.js";
import { redraw } from "./redraw.js";
import { save } from "./saved.js";
import { toast } from "./notices.js";

const KEPT = 100;
/** @type {Map<string, State>} */
const states = new Map();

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
  /** Why there is no state. */
  trouble = "";
  /** @type {Game[]} */
  #past = [];
  /** @type {number | null} How long the past was before the edits that Python has yet to see. */
  #unseen = null;
  #typing = "";
  #asking = false;
  #acts = Promise.resolve();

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
    return this.#past.length > 0;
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
    if (!save(this.id, this.saved)) toast("This browser will not store the game. To keep it, share it as a link.");
  }

  /** @param {Game} game */
  #show(game) {
    const same = JSON.stringify(game.deal) === JSON.stringify(this.game.deal);
    this.store({ game, changed: Date.now(), place: same ? this.saved.place : null });
    this.trouble = "";
    redraw();
  }

  /**
   * A change that needs no rule. It is shown at once, and taken back if Python objects.
   * @param {(game: Game) => Game | void} change
   * @param {string} typing Names a text field, whose keystrokes are undone together.
   */
  edit(change, typing = "") {
    const copy = structuredClone(this.stated);
    const game = change(copy) ?? copy;
    if (JSON.stringify(game) === JSON.stringify(this.stated)) return;
    if (!this.state?.fault) this.#unseen ??= this.#past.length;
    if (!typing || typing !== this.#typing) this.#past.push(this.game);
    this.#typing = typing;
    this.#show(game);
  }

  /**
   * A change that Python makes. Quick taps wait their turn. Resolves to whether it was made.
   * @param {Act} act
   */
  act(act, trial = this.trial) {
    const made = this.#acts.then(async () => {
      const before = this.game;
      /** @type {State} */
      const state = await answerTo({ ask: "state", game: before, trial, act });
      if (this.game !== before) return false;
      if (!trial) state.game.trial = null;
      remember(state, trial);
      this.#past.push(before);
      this.#unseen = null;
      this.#typing = "";
      this.#show(state.game);
      return true;
    });
    const settled = made.catch((error) => (toast(messageOf(error)), false));
    this.#acts = settled.then(() => {});
    return settled;
  }

  startOver() {
    this.edit(keepOnlyTheDeal);
  }

  undo() {
    const game = this.#past.pop();
    this.#unseen = this.slot = null;
    this.#typing = "";
    if (game) this.#show(game);
  }

  /** Asks for the state, if it is not known. One question at a time, about the latest game. */
  async refresh() {
    if (this.#asking || this.state || this.trouble) return;
    const { trial } = this;
    const game = trial ? this.game : this.stated;
    this.#asking = true;
    try {
      remember(await answerTo({ ask: "state", game, trial }), trial, game);
    } catch (error) {
      this.trouble = messageOf(error);
    }
    this.#asking = false;
    redraw();
  }

  /** Takes back the edits that have made the deal impossible. */
  vet() {
    const { state, game } = this;
    const depth = this.#unseen;
    if (!state || depth === null) return;
    this.#unseen = null;
    const [before] = state.fault ? this.#past.splice(depth) : [];
    if (!before) return;
    this.#show(before);
    const insist = () => this.edit(() => (keepOnlyTheDeal(game), game));
    toast(`That cannot be. ${state.fault}`, { label: "Do it, and clear the owners and tricks", run: insist });
  }
}
