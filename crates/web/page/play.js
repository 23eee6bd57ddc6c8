// Playing: moves, hints, checks and steps.

import * as board from "./board.js";
import { commit, kind, note, offerKeys, state, tell, UNPLAYED, view } from "./desk.js";
import { byId, choice, field } from "./dom.js";
import { isBusy, quick, slow, stop } from "./engine.js";
import * as pencil from "./pencil.js";

/** @type {Game | undefined} The latest game, which may be that of an earlier puzzle. */
let started;

/** @type {Note[] | undefined} The steps of the solution, while the player goes through them. */
let walk;

/** Whether a digit goes on with the number under the cursor. */
let appends = false;

/** The game with the player's moves, unless it is still being prepared. */
function current() {
  if (started?.puzzle !== state.puzzle) return undefined;
  return { ...started, entries: started.fixed.map((fixed, part) => fixed ?? state.entries?.[part] ?? null) };
}

/** @returns {Promise<Game>} */
async function ready() {
  const [{ puzzle }, game] = [state, current()];
  if (game) return game;
  started = { ...(await slow("start", { puzzle })), puzzle };
  show();
  return ready();
}

export async function changed() {
  walk = undefined;
  if (started?.puzzle.kind !== kind.name) choice("pen", "draw").checked = true;
  show();
  const game = current() ?? (await ready());
  const verdict = state.entries && (await slow("judge", { game }));
  if (verdict) tell(verdict);
}

/** @param {Entries} [entries] What a stroke in progress would make of the entries. */
export function show(entries) {
  const game = current();
  const walked = game && walk && after(game.fixed, walk.slice(0, field("step").valueAsNumber + 1));
  byId("help").textContent = game?.help ?? "";
  byId("pen").hidden = !game?.can_rule_out;
  if (game && !game.can_rule_out) choice("pen", "draw").checked = true;
  byId("pencil-tool").hidden = !game?.can_pencil;
  if (game && !game.can_pencil) field("pencil").checked = false;
  offerKeys(game?.digits.map((digit) => [String(digit), null]) ?? [], type);
  byId("steps").hidden = !kind.is_graded;
  byId("walk").hidden = !walk;
  byId("apply").hidden = Boolean(walk) || !note?.changes?.length;
  byId("apply").textContent = note?.tone === "bad" ? "Take back" : "Make this move";
  board.show({
    view,
    picture: game ? quick("draw", { game: { ...game, entries: walked ?? entries ?? game.entries } }) : view.picture,
    marks: (game && !walk ? overlay(game) : "") + (note?.marks ?? ""),
    margins: [false, false, false, false],
    isOnCorners: game?.is_on_corners ?? false,
    showsCursor: !walk && Boolean(game?.digits.length),
  });
}

/**
 * The move that a hint proposes, faintly, and the pencil marks.
 * @param {Game} game
 */
function overlay(game) {
  const proposed = note?.changes?.length && note.tone !== "bad" ? after(game.entries, [note]) : undefined;
  const picture = proposed ? quick("draw", { game: { ...game, entries: proposed } }) : "";
  const faint = picture.replace("<svg", '<g opacity="0.55"').replace("</svg>", "</g>");
  return faint + pencil.drawn(state.pencil, proposed ?? game.entries, view);
}

/**
 * @param {Entries} entries
 * @param {Note[]} notes
 */
function after(entries, notes) {
  const changed = [...entries];
  for (const [part, value] of notes.flatMap((it) => it.changes ?? [])) changed[part] = value;
  return changed;
}

/** @param {Stroke} stroke */
function stroked({ points, isSecondary }) {
  const game = current();
  const tool = isSecondary || choice("pen", "rule_out").checked ? "rule_out" : "draw";
  return game && !walk ? quick("stroke", { game, points, tool }) : undefined;
}

/**
 * What is fixed is left out, so that it goes when a setter removes its clue.
 * @param {Entries} entries
 */
function record(entries) {
  commit({ entries: entries.map((entry, part) => (started?.fixed[part] === null ? entry : null)) });
}

/** @param {Entries | undefined} entries */
function move(entries) {
  if (entries && String(entries) !== String(current()?.entries)) record(entries);
  else if (current() || isBusy()) show();
  else void changed();
}

export const preview = (/** @type {Stroke} */ stroke) => show(stroked(stroke));
export const finish = (/** @type {Stroke} */ stroke) => move(stroked(stroke));
export const moved = () => void (appends = false);

/** @param {KeyboardEvent} event */
export function press({ key }) {
  if (/^\d$/.test(key)) type(key);
  if (key === "Backspace" || key === "Delete") type("");
  if (key.toLowerCase() === "p" && current()?.can_pencil) field("pencil").click();
  if (key.toLowerCase() === "x" && current()?.can_rule_out) {
    choice("pen", choice("pen", "draw").checked ? "rule_out" : "draw").checked = true;
  }
}

/** @param {string} digit */
function type(digit) {
  const game = current();
  if (!game || walk) return;
  const cell = Math.floor(board.cursor[0]) * view.size[1] + Math.floor(board.cursor[1]);
  const isEmpty = game.can_pencil && game.entries[cell] === null;
  if (digit ? field("pencil").checked : isEmpty) {
    const isAllowed = isEmpty && (!digit || game.digits.includes(Number(digit)));
    return isAllowed ? commit({ pencil: pencil.toggled(state.pencil, cell, digit) }) : undefined;
  }
  move(quick("type", { game, point: board.cursor, digit: digit ? Number(digit) : null, appends }));
  appends = digit !== "";
}

/** @param {number} place */
function walkTo(place) {
  field("step").valueAsNumber = place;
  const at = field("step").valueAsNumber;
  const step = walk?.[at];
  if (!walk || !step) return;
  tell({
    ...step,
    headline: at + 1 < walk.length ? `${at + 1} of ${walk.length - 1}. ${step.headline}` : step.headline,
  });
}

/** @param {"hint" | "check"} job */
async function ask(job) {
  const answer = await slow(job, { game: await ready() });
  walk = undefined;
  tell(answer);
}

byId("hint").onclick = () => ask("hint");
byId("check").onclick = () => ask("check");
byId("clear").onclick = () => {
  walk = undefined;
  tell(null);
  commit(UNPLAYED);
};
byId("apply").onclick = async () => move(after((await ready()).entries, note ? [note] : []));
byId("solve").onclick = async () => {
  const game = await ready();
  const { changes, ...answer } = await slow("solve", { game }, tell);
  walk = undefined;
  if (changes?.length) record(after(game.entries, [{ ...answer, changes }]));
  // The solver's own answer needs no praise.
  stop();
  tell(answer);
};
byId("steps").onclick = async () => {
  walk = await slow("steps", { game: await ready() });
  field("step").max = String(walk.length - 1);
  walkTo(0);
  byId("step").focus();
};
byId("step").oninput = () => walkTo(field("step").valueAsNumber);
byId("back").onclick = () => walkTo(field("step").valueAsNumber - 1);
byId("forth").onclick = () => walkTo(field("step").valueAsNumber + 1);
byId("leave").onclick = () => {
  byId("board").focus({ preventScroll: true });
  walk = undefined;
  tell(null);
};
