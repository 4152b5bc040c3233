// Fills in the catalogue's entries for what a script says by itself. docs/CONTRIBUTING.md has the format.
/** @import { Span, Words } from "./records.js" */
/** @typedef {string | {[argument: string]: {[form: string]: Entry}}} Entry */
/** @typedef {string | number | boolean | Words} Value */

/** @type {Record<string, Record<string, Entry>>} */
const CATALOGUES = JSON.parse(document.getElementById("words")?.textContent ?? "{}");
export const language = document.documentElement.lang;
const ENTRIES = CATALOGUES[language];
const PARTS = /(`|\*\*|\{~[^}]+\}|\{[A-Za-z]\w*(?::[\w-]+)*\})/;
const CARD = /^([PBGY][1-9]|R[1-4])$/;

/** @type {(name: string) => Words} */
export const named = (name) => [["name", name]];

/** @type {(code: string) => Words} */
export const icon = (code) => [["card", code]];

/** @type {(words: Words | null) => string} */
export const textOf = (words) => (words ?? []).map((span) => (typeof span === "string" ? span : span[1])).join("");

/**
 * A string is shown as it is, or picks a form.
 * @param {string} key
 * @param {Record<string, Value>} [values]
 * @param {Words} [before] what it follows, for a particle at its start
 * @returns {Words}
 */
export function say(key, values = {}, before = []) {
  let entry = ENTRIES[key];
  while (typeof entry !== "string") {
    const [[name, cases]] = Object.entries(entry);
    const value = values[name];
    entry =
      cases[value === true ? "yes" : value === false ? "no" : `${value}`] ??
      (value === 1 ? cases.one : undefined) ??
      cases.other;
  }
  if (!PARTS.test(entry)) return [entry];
  /** @type {"code" | "strong" | null} */
  let kind = null;
  /** @type {Words} */
  const found = [];
  for (const [n, part] of entry.split(PARTS).entries()) {
    if (part === "`" || part === "**") {
      kind = kind ? null : part === "`" ? "code" : "strong";
      continue;
    }
    const slot = part.slice(1, -1);
    // A few names change before a particle.
    const stem = slot[0] === "~" && ENTRIES[`particle.${slot.slice(1)}.${textOf(found.slice(-1))}`];
    if (stem) found.splice(-1, 1, ...named(`${stem}`));
    const filling = () => (slot[0] === "~" ? particle(slot.slice(1), [...before, ...found]) : values[slot]);
    const value = n % 2 === 0 ? part : CARD.test(slot) ? icon(slot) : filling();
    const spans = !Array.isArray(value) ? [`${value}`] : kind === "code" ? [textOf(value)] : value;
    for (const span of spans) if (span) found.push(kind && typeof span === "string" ? [kind, span] : span);
  }
  return found;
}

/** Its form goes by how the text before it sounds, as in Korean. @type {(name: string, before: Words) => Words} */
function particle(name, before) {
  const text = textOf(before).toLowerCase().normalize("NFD");
  const sounds = Object.keys(Object.values(ENTRIES[`particle.${name}`])[0]);
  const sound = sounds.find((each) => each === "other" || new RegExp(`${ENTRIES[`sound.${each}`]}`).test(text));
  return say(`particle.${name}`, { sound: sound ?? "" });
}

/** Each language's code, with its own name for itself. */
export const languages = () => Object.entries(CATALOGUES).map(([code, entries]) => [code, `${entries.language}`]);

/**
 * For an attribute, which has no icons.
 * @type {(key: string, values?: Record<string, Value>) => string}
 */
export const words = (key, values) => textOf(say(key, values));

/** @type {(parts: (string | false | null | undefined)[]) => string} */
export const listed = (parts) => parts.filter(Boolean).join(words("list.comma"));

/**
 * As in Python, "and" comes only before the last, and "space" is for whole sentences.
 * @type {(joint: "and" | "space", parts: (Words | false | null | undefined)[]) => Words}
 */
export const joined = (joint, parts) =>
  parts
    .filter(Array.isArray)
    .flatMap((part, n, all) => [
      ...(n ? say(`list.${joint === "space" || n === all.length - 1 ? joint : "comma"}`, {}, all[n - 1]) : []),
      ...part,
    ]);
