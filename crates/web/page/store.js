// What a reload keeps: a State with a version, as JSON. The latest of each kind is kept too.

import { arePencil } from "./pencil.js";

const KEY = "puzzle-workbench";
const VERSION = 1;

/** @param {string} [kind] */
const keyOf = (kind) => (kind ? `${KEY}/${kind}` : KEY);

/**
 * Returns whether the browser took it.
 * @param {State} state
 */
export function save(state) {
  try {
    const text = JSON.stringify({ version: VERSION, ...state });
    for (const key of [keyOf(), keyOf(state.puzzle.kind)]) localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Throws if there is something that this version cannot read. The Rust side checks the puzzle and the moves.
 * @param {string} [kind] Without it, the latest of any kind.
 * @returns {State | null}
 */
export function load(kind) {
  const text = localStorage.getItem(keyOf(kind));
  if (text === null) return null;
  const { version, puzzle, entries, pencil = {}, mode } = JSON.parse(text);
  if (version !== VERSION) throw new Error(`it has version ${version}, and this page reads version ${VERSION}`);
  if (!arePencil(pencil)) throw new Error("its pencil marks are not digits");
  return { puzzle, entries, pencil, mode: mode === "set" ? "set" : "play" };
}

/**
 * Copies what is stored to a key that nothing overwrites, and returns the key, or null if it could not.
 * @param {string} [kind]
 */
export function setAside(kind) {
  const key = `${KEY}-${Date.now()}`;
  try {
    localStorage.setItem(key, localStorage.getItem(keyOf(kind)) ?? "");
    return key;
  } catch {
    return null;
  }
}
