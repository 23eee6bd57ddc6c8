// Setting: clues are edited as in a spreadsheet, rooms are painted, and each change is reviewed.

import * as board from "./board.js";
import { commit, kind, note, offerKeys, state, tell, view } from "./desk.js";
import { byId, choice, element, explain, field, messageOf } from "./dom.js";
import { quick, slow } from "./engine.js";

const clue = field("clue");

/** While the setter types, the field keeps their spelling. */
let isTyping = false;

/** What the buttons below the board have entered since the cursor moved. */
let entered = "";

/** After a click in the field, the arrows move within its text. */
let isInField = false;

const site = () => quick("site", { puzzle: state.puzzle, point: board.cursor });

/** The picture of the only solution, if it is on show. */
export const solution = () => (field("reveal").checked && note?.tone === "good" && note.picture) || "";

const isPainting = () => kind.has_rooms && (!kind.clue_help || choice("layer", "rooms").checked);

export async function changed() {
  show();
  if (!isTyping) {
    offerSettings();
    showSite();
  }
  tell(await slow("review", { puzzle: state.puzzle }, tell));
}

/** @param {string} [picture] What a stroke in progress would make of the puzzle. */
export function show(picture) {
  const ofRooms = "Click or drag within a room to start a new one. Drag out of a room to add cells to it.";
  byId("layer").hidden = !kind.has_rooms || !kind.clue_help;
  byId("entry").hidden = isPainting();
  explain(byId("help"), isPainting() ? ofRooms : kind.clue_help);
  offerClues();
  board.show({
    view,
    picture: picture ?? ((field("reveal").checked && note?.picture) || view.picture),
    marks: note?.marks ?? "",
    margins: kind.margins,
    isOnCorners: kind.has_corner_clues,
    showsCursor: !isPainting(),
  });
}

function offerClues() {
  /** @type {View["palette"]} */
  const own = [...(site()?.keys ?? "")].map((key) => [key, null]);
  offerKeys(isPainting() ? [] : own.length ? own : view.palette, pressKey);
}

const painted = (/** @type {Stroke} */ { points, isSecondary }) =>
  quick("paint", { puzzle: state.puzzle, points, erases: isSecondary });

/** @param {Stroke} stroke */
export function preview(stroke) {
  if (isPainting() && !stroke.isSecondary) show(quick("view", { puzzle: painted(stroke) }).picture);
}

/** @param {Stroke} stroke */
export function finish(stroke) {
  if (isPainting()) attempt(() => painted(stroke));
  else if (stroke.isSecondary) write("");
  // On a phone, the focus would bring up a keyboard over the board.
  else if (stroke.isByMouse) focus();
}

export function moved() {
  [entered, isInField] = ["", false];
  offerClues();
  showSite();
}

function showSite() {
  const here = site();
  byId("site").textContent = here ? `The clue ${here.name}` : "No clue can stand here";
  byId("refusal").textContent = "";
  clue.value = here?.word ?? "";
  clue.readOnly = !here;
  if (document.activeElement === clue) clue.select();
}

/** @param {KeyboardEvent} event */
export function press({ key }) {
  if (isPainting()) return;
  if (key === "Backspace" || key === "Delete") write("");
  // The key then goes into the field.
  else if (/^\S$/.test(key)) focus();
}

function focus() {
  clue.focus({ preventScroll: true });
  clue.select();
}

/**
 * The moves of a setter who has tried the puzzle stay, as far as they still fit.
 * @param {Puzzle} puzzle
 */
function edit(puzzle) {
  const { entries } = state;
  if (puzzle.text === state.puzzle.text) show();
  else commit({ puzzle, entries: entries && quick("keep", { puzzle, entries }) });
}

const written = (/** @type {string} */ word) => quick("write", { puzzle: state.puzzle, point: board.cursor, word });

/** @param {string} word */
function isClue(word) {
  try {
    return Boolean(written(word));
  } catch {
    return false;
  }
}

/**
 * A key goes on with the clue, unless it makes sense only as a new one.
 * @param {string} word
 * @param {string} key
 */
function extended(word, key) {
  return word && isClue(word) && !isClue(word + key) && isClue(key) ? key : word + key;
}

/** @param {string} key One of the buttons below the board. */
function pressKey(key) {
  // After an undo or a refusal, what was entered is not the clue on the board.
  const goesOn = /^[\d␣]$/.test(key) && entered.trim() === site()?.word;
  entered = goesOn ? extended(entered, key.replace("␣", " ")) : key;
  write(entered);
}

/**
 * Makes an edit, or says why it is refused.
 * @param {() => Puzzle} edited
 */
function attempt(edited) {
  try {
    byId("refusal").textContent = "";
    edit(edited());
  } catch (error) {
    explain(byId("refusal"), messageOf(error));
  }
}

/** @param {string} word */
function write(word) {
  attempt(() => written(word));
}

/** @param {() => void} change */
function typing(change) {
  isTyping = true;
  change();
  isTyping = false;
}

function offerSettings() {
  const labels = view.settings.map(([name, word], setting) => {
    const [label, input] = [element("label", name), Object.assign(element("input"), { type: "number", value: word })];
    const adjusted = () => quick("adjust", { puzzle: state.puzzle, setting, word: input.value });
    input.oninput = () => input.value && typing(() => attempt(adjusted));
    input.onblur = () => (input.value = view.settings[setting]?.[1] ?? "");
    label.append(input);
    return label;
  });
  byId("settings").replaceChildren(...labels);
}

clue.oninput = (/** @type {Event} */ event) => {
  const key = /** @type {InputEvent} */ (event).data?.trim();
  if (key && !isInField && clue.value.endsWith(key)) {
    const word = extended(clue.value.slice(0, -key.length), key);
    if (word !== clue.value) clue.value = word;
  }
  typing(() => write(clue.value));
};
clue.onpointerdown = () => (isInField = true);
clue.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  const { key } = event;
  const isInText = isInField && (key === "ArrowLeft" || key === "ArrowRight");
  if (key === "Escape") byId("board").focus();
  if (!isInText && board.step(key === "Enter" ? "ArrowDown" : key)) event.preventDefault();
};
byId("reveal").onchange = byId("layer").onchange = () => show();
