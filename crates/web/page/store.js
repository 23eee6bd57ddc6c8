// What a reload keeps: one JSON object, which is a State and a version.

import { arePencil } from "./pencil.js";

const KEY = "puzzle-workbench";
const VERSION = 1;

/**
 * Returns whether the browser took it.
 * @param {State} state
 */
export function save(state) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...state }));
    return true;
  } catch {
    return false;
  }
}

/**
 * Throws if there is something that this version cannot read. The Rust side checks the puzzle and the moves.
 * @returns {State | null}
 */
export function load() {
  const text = localStorage.getItem(KEY);
  if (text === null) return null;
  const { version, puzzle, entries, pencil = {}, mode } = JSON.parse(text);
  if (version !== VERSION) throw new Error(`it has version ${version}, and this page reads version ${VERSION}`);
  if (!arePencil(pencil)) throw new Error("its pencil marks are not digits");
  return { puzzle, entries, pencil, mode: mode === "set" ? "set" : "play" };
}

/** Copies what is stored to a key that nothing overwrites, and returns the key, or null if it could not. */
export function setAside() {
  const key = `${KEY}-${Date.now()}`;
  try {
    localStorage.setItem(key, localStorage.getItem(KEY) ?? "");
    return key;
  } catch {
    return null;
  }
}
