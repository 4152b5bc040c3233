// A whole game in a link. It is in the fragment, which a browser never sends anywhere.
/** @import { Game } from "./types.js" */
import { gameFrom } from "./versions.js";

export const LINK = "#game=";
const MOST_BYTES = 200_000;

/** @param {Uint8Array} bytes */
export function base64(bytes) {
  // A log may have millions of bytes, and a call takes only so many.
  const size = 1 << 15;
  const part = (/** @type {unknown} */ _, /** @type {number} */ n) =>
    String.fromCharCode(...bytes.subarray(n * size, (n + 1) * size));
  return btoa(Array.from(Array(Math.ceil(bytes.length / size)), part).join(""));
}

/** @param {Game} game */
export async function linkTo(game) {
  const packed = new Blob([JSON.stringify(game)]).stream().pipeThrough(new CompressionStream("deflate"));
  const text = base64(new Uint8Array(await new Response(packed).arrayBuffer()));
  const safe = text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  // Without the language, since its reader has their own.
  return Object.assign(new URL(LINK + safe, location.href), { search: "" }).href;
}

/** @param {string} fragment */
export async function gameIn(fragment) {
  return gameFrom(await unpacked(fragment.slice(LINK.length)).catch(() => null));
}

/** @param {string} text */
async function unpacked(text) {
  // A message often ends a link with a full stop or a bracket.
  const safe = text.replace(/[^\w-].*/s, "");
  const bytes = Uint8Array.from(atob(safe.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream({
    transform: (chunk, next) => ((size += chunk.length) > MOST_BYTES ? next.error() : next.enqueue(chunk)),
  });
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).json();
}
