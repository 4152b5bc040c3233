// An error that the player is to read.
/** @import { Words } from "../../web/records.js" */
import { say, textOf } from "../../web/words.js";

export class Refusal extends Error {
  /** @param {Words} said */
  constructor(said) {
    super(textOf(said));
    this.said = said;
  }
}

/**
 * Any other error is a fault in the program.
 * @param {unknown} error
 */
export function reasonOf(error) {
  if (error instanceof Refusal) return error.said;
  console.error(error);
  return say("app.trouble.bug", { details: String(error) });
}
