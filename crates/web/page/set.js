// Setting: clues are edited as in a spreadsheet, rooms are painted, and each change is reviewed.

import * as board from "./board.js";
import { commit, kind, note, offerKeys, state, tell, UNPLAYED, view } from "./desk.js";
import { byId, choice, element, explain, field, messageOf } from "./dom.js";
import { quick, slow } from "./engine.js";

const clue = field("clue");

/** While the setter types, the field keeps their spelling. */
let isTyping = false;

const isPainting = () => kind.has_rooms && (!kind.clue_help || choice("layer", "rooms").checked);

export async function changed() {
  show();
  if (!isTyping) offerSettings();
  if (!isTyping) moved();
  tell(await slow("review", { puzzle: state.puzzle }, tell));
}

/** @param {string} [picture] What a stroke in progress would make of the puzzle. */
export function show(picture) {
  const ofRooms = "Click a cell to start a room. Drag from a room to add cells to it.";
  byId("layer").hidden = !kind.has_rooms || !kind.clue_help;
  byId("entry").hidden = isPainting();
  explain(byId("help"), isPainting() ? ofRooms : kind.clue_help);
  offerKeys(isPainting() ? [] : view.palette, write);
  board.show({
    view,
    picture: picture ?? ((field("reveal").checked && note?.picture) || view.picture),
    marks: note?.marks ?? "",
    margins: kind.margins,
    isOnCorners: kind.has_corner_clues,
    showsCursor: !isPainting(),
  });
}

const painted = (/** @type {Stroke} */ { points }) => quick("paint", { puzzle: state.puzzle, points });

/** @param {Stroke} stroke */
export function preview(stroke) {
  if (isPainting()) show(quick("view", { puzzle: painted(stroke) }).picture);
}

/** @param {Stroke} stroke */
export function finish(stroke) {
  if (isPainting()) edit(painted(stroke));
  else if (stroke.isSecondary) write("");
  // On a phone, the focus would bring up a keyboard over the board.
  else if (stroke.isByMouse) focus();
}

export function moved() {
  const site = quick("site", { puzzle: state.puzzle, point: board.cursor });
  byId("site").textContent = site ? `The clue ${site.name}` : "No clue can stand here";
  byId("refusal").textContent = "";
  clue.value = site?.word ?? "";
  clue.readOnly = !site;
  if (document.activeElement === clue) clue.select();
}

/** @param {KeyboardEvent} event */
export function press({ key }) {
  if (key === "Backspace" || key === "Delete") write("");
  else if (isPainting()) return;
  // The key then goes into the field.
  else if (/^\S$/.test(key)) focus();
}

function focus() {
  clue.focus({ preventScroll: true });
  clue.select();
}

/** @param {Puzzle} puzzle */
function edit(puzzle) {
  if (puzzle.text === state.puzzle.text) show();
  else commit({ puzzle, ...UNPLAYED });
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
  attempt(() => quick("write", { puzzle: state.puzzle, point: board.cursor, word }));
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

clue.oninput = () => typing(() => write(clue.value));
clue.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  const { key } = event;
  const isInText =
    (key === "ArrowLeft" && clue.selectionStart !== 0) ||
    (key === "ArrowRight" && clue.selectionEnd !== clue.value.length);
  if (key === "Escape") byId("board").focus();
  if (!isInText && board.step(key === "Enter" ? "ArrowDown" : key)) event.preventDefault();
};
byId("reveal").onchange = byId("layer").onchange = () => show();
