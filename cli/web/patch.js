// Changes the page in place, so that a press, the focus and a half-typed word outlast a redraw.

const CONTROLS = "a, button, input";
const HANDLERS = /** @type {const} */ (["onclick", "oninput", "onchange", "onkeydown", "onfocus"]);

/** @param {Node} node */
const keyOf = (node) => (node instanceof Element ? node.getAttribute("data-key") : null);

/**
 * Makes the children of `parent` like `drafts`. A node lives on if a draft has its tag and `data-key`,
 * and takes that draft's handlers, which must therefore not refer to the draft.
 * @param {Element} parent
 * @param {Node[]} drafts
 */
export function patch(parent, drafts) {
  const spare = [...parent.childNodes];
  const nodes = drafts.map((draft) => {
    const at = spare.findIndex((node) => node.nodeName === draft.nodeName && keyOf(node) === keyOf(draft));
    return at < 0 ? draft : updated(spare.splice(at, 1)[0], draft);
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, n) => parent.childNodes[n] === node || parent.insertBefore(node, parent.childNodes[n] ?? null));
}

/** @type {(node: Node, draft: Node) => Node} */
function updated(node, draft) {
  if (!(node instanceof Element && draft instanceof Element)) {
    if (node.nodeValue !== draft.nodeValue) node.nodeValue = draft.nodeValue;
    return node;
  }
  if (!draft.matches(CONTROLS) && !draft.querySelector(CONTROLS) && node.isEqualNode(draft)) return node;
  for (const name of new Set([...node.getAttributeNames(), ...draft.getAttributeNames()])) {
    const value = draft.getAttribute(name);
    // Whether a fold is open is the player's choice.
    if (value === node.getAttribute(name) || (name === "open" && value === null)) continue;
    // The page's policy forbids the attribute, but not this.
    if (name === "style") /** @type {HTMLElement} */ (node).style.cssText = value ?? "";
    else if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  for (const name of HANDLERS) Reflect.set(node, name, Reflect.get(draft, name));
  if (node instanceof HTMLInputElement && node !== document.activeElement && node.type !== "file")
    node.value = /** @type {HTMLInputElement} */ (draft).value;
  patch(node, [...draft.childNodes]);
  return node;
}

/**
 * @template {HTMLElement} Keyed
 * @param {string} key
 * @param {Keyed} node
 */
export function keyed(key, node) {
  node.dataset.key = key;
  return node;
}
