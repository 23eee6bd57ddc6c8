// Finding and making elements. All text goes in as text; only the solver's own pictures go in as markup.

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * The radio button of a group that has some value.
 * @param {string} name
 * @param {string} value
 */
export function choice(name, value) {
  return /** @type {HTMLInputElement} */ (document.querySelector(`[name=${name}][value=${value}]`));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} text
 */
export function element(tag, text = "") {
  const made = document.createElement(tag);
  made.textContent = text;
  return made;
}

/**
 * @param {string} id
 * @param {string[]} lines
 */
export function list(id, lines) {
  byId(id).replaceChildren();
  for (const line of lines) byId(id).append(explain(element("li"), line));
}

/**
 * Fills an element with a text in which backticks enclose code.
 * @param {HTMLElement} parent
 * @param {string} text
 */
export function explain(parent, text) {
  parent.replaceChildren(...text.split("`").map((part, place) => (place % 2 ? element("code", part) : part)));
  return parent;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
