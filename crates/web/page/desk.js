// The puzzle on the desk, its history, and the solver's latest note.

import { kindNamed } from "./dialogs.js";
import { byId, choice, element, field, list } from "./dom.js";
import { quick, stop } from "./engine.js";
import { save } from "./store.js";

/** How many changes can be undone. */
const HISTORY = 1000;

/** The part of a state that the player has not touched yet. */
export const UNPLAYED = { entries: null, pencil: {} };

/** @type {State} */
export let state;
/** @type {View} */
export let view;
/** @type {Kind} */
export let kind;
/** @type {Note | null} */
export let note = null;

/** @type {State[]} */
const past = [];
/** @type {State[]} */
const future = [];

export const listeners = {
  /** The state has changed. */
  changed() {},
  /** The note has changed. */
  told() {},
};

/**
 * Makes a change that can be undone, unless it changes nothing.
 * @param {Partial<State>} change
 */
export function commit(change) {
  const [before, next] = [state, { ...state, ...change }];
  if (JSON.stringify(next) === JSON.stringify(before)) return listeners.told();
  past.push(before);
  past.splice(0, past.length - HISTORY);
  future.length = 0;
  enter(next);
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/**
 * @param {State[]} from
 * @param {State[]} to
 */
function travel(from, to) {
  const next = from.pop();
  if (!next) return;
  to.push(state);
  enter(next);
}

/** @param {State} next */
export function enter(next) {
  stop();
  if (next.puzzle !== state?.puzzle) view = quick("view", { puzzle: next.puzzle });
  [state, kind] = [next, kindNamed(next.puzzle.kind)];
  document.title = `${kind.title} · Puzzle workbench`;
  document.body.dataset.mode = state.mode;
  choice("mode", state.mode).checked = true;
  field("kind").value = kind.name;
  byId("title").textContent = kind.title;
  byId("rules").textContent = kind.rules;
  byId("size").textContent = view.size.join(" × ");
  field("undo").disabled = past.length === 0;
  field("redo").disabled = future.length === 0;
  byId("unsaved").hidden = save(state);
  write(null);
  listeners.changed();
}

/** @param {Note | null} next */
export function tell(next) {
  write(next);
  listeners.told();
}

/** @param {Note | null} next */
function write(next) {
  note = next;
  byId("note").hidden = !next;
  byId("note").className = next?.tone ?? "";
  byId("headline").textContent = next?.headline ?? "";
  byId("apply").hidden = true;
  list("lines", next?.lines ?? []);
}

/**
 * Sets the buttons below the board. A picture has its clue in the second cell of the second row.
 * @param {View["palette"]} keys
 * @param {(word: string) => void} press Gets the empty word for erasing.
 */
export function offerKeys(keys, press) {
  const signature = JSON.stringify([state.mode, keys]);
  if (byId("keys").dataset.signature === signature) return;
  byId("keys").dataset.signature = signature;
  byId("keys").replaceChildren();
  for (const [word, picture] of keys.length ? [...keys, /** @type {const} */ (["", null])] : []) {
    const button = Object.assign(element("button", word || "Erase"), { title: word, onclick: () => press(word) });
    if (picture) {
      button.ariaLabel = word;
      button.innerHTML = picture;
      button.querySelector("title")?.remove();
      button.firstElementChild?.setAttribute("viewBox", [0.8, 0.8, 1.4, 1.4].map((it) => it * view.cell).join(" "));
    }
    byId("keys").append(button);
  }
}
