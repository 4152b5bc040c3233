// What stands in the place of an answer: progress, or what is in the way.
/** @import { Words } from "../../web/records.js" */
/** @import { Inquiry } from "./inquiry.js" */
/** @import { Session } from "./session.js" */
/** @import { Child } from "./widgets.js" */
import { keyed } from "../../web/patch.js";
import { labelled, make } from "../../web/pieces.js";
import { say, textOf, words } from "../../web/words.js";
import { seated, worded } from "./crew.js";
import { fallenIn } from "./events.js";
import { starting } from "./host.js";
import { laneOf } from "./inquiry.js";
import { redraw } from "./redraw.js";
import { gapOf } from "./stated.js";
import { button, link, notice } from "./widgets.js";

/** @type {(doing: Words, done?: number | null, action?: Child, early?: boolean) => HTMLElement} */
export function progress(doing, done = null, action = null, early = starting("main")) {
  const text = early ? words("app.doing.start") : textOf(doing);
  const bar = Object.assign(make("progress", ""), { ariaLabel: text }, done === null || early ? {} : { value: done });
  return keyed("busy", make("div", "busy", make("p", "", text), action, bar));
}

/**
 * How far an inquiry has got, with the way to stop it or to go on.
 * @param {Session} session
 * @param {Inquiry<any>} inquiry
 */
export function progressOf(session, inquiry) {
  const { next, error } = inquiry;
  if (!next) return null;
  const again = (/** @type {string} */ label) => button("resume", "lined", () => inquiry.resume(), label);
  if (error)
    return labelled(notice(worded(session.game, error), again(words("app.try-again"))), "alert", words("app.failed"));
  if (inquiry.cancelled) return notice(words("app.cancelled"), again(words("app.go-on")));
  // Help is given up at the next tap anyway.
  const cancel = !next.question.aside && button("cancel", "lined", () => inquiry.cancel(), words("app.cancel"));
  return progress(next.doing, next.done, cancel, starting(laneOf(next.question)));
}

/** @type {(session: Session, screen: string, text: Words, ...actions: Child[]) => HTMLElement} */
const pointer = (session, screen, text, ...actions) =>
  notice(
    worded(session.game, text),
    screen !== session.screen && link(session.href(screen), "lined", words("app.go-to", { screen })),
    ...actions,
  );

/**
 * Why the game cannot be as it is entered, if so.
 * @type {(session: Session, ...actions: Child[]) => HTMLElement | null}
 */
export function faultOf(session, ...actions) {
  const { game, latest } = session;
  if (!latest?.fault) return null;
  const { text: fault, screen, event } = latest.fault;
  if (event === null) return pointer(session, screen, say("app.impossible.game", { fault }));
  const trick = Math.floor(fallenIn(game.events.slice(0, event)).length / seated(game).length) + 1;
  return pointer(session, screen, say("app.impossible.trick", { trick, fault }), ...actions);
}

/**
 * What keeps a screen from showing the play or an answer.
 * @param {Session} session
 */
export function obstacle(session) {
  const { game, latest, trouble } = session;
  const gap = gapOf(game);
  if (gap) return pointer(session, gap.screen, gap.text);
  const retry = () => ((session.trouble = null), redraw());
  if (trouble) return notice(worded(game, trouble), button("retry", "lined", retry, words("app.try-again")));
  if (!latest) return progress(say("app.doing.state"));
  return faultOf(session) ?? (latest.unsettled && pointer(session, "tasks", latest.unsettled));
}
