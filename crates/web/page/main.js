// Joins the parts, and opens what was stored.

import * as board from "./board.js";
import * as desk from "./desk.js";
import { offer, sample } from "./dialogs.js";
import { byId, choice, element, field, messageOf } from "./dom.js";
import { quick, stop } from "./engine.js";
import * as play from "./play.js";
import * as set from "./set.js";
import { load, setAside } from "./store.js";

const FIRST_KIND = "masyu";

/** No cell is printed larger than this, in millimetres. */
const PRINTED_CELL = 18;

const mode = () => (desk.state.mode === "play" ? play : set);

/** @param {unknown} error */
function fail(error) {
  desk.tell({ tone: "bad", headline: messageOf(error).replace(/^./, (first) => first.toUpperCase()) });
}

/**
 * @param {string} text
 * @param {string} name
 */
async function copy(text, name) {
  const copying = async () => navigator.clipboard.writeText(text);
  const headline = await copying().then(
    () => `The ${name} is copied.`,
    () => `The browser does not let the page copy. Here is the ${name}:`,
  );
  const tone = desk.note?.tone === "good" ? "good" : "plain";
  desk.tell({ ...desk.note, tone, headline, lines: text.split("\n"), changes: [] });
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  fail(event.reason);
});
desk.listeners.changed = () => void mode().changed();
desk.listeners.told = board.listeners.cancel = () => mode().show();
board.listeners.preview = (stroke) => mode().preview(stroke);
board.listeners.finish = (stroke) => mode().finish(stroke);
board.listeners.moved = () => mode().moved();

byId("board").addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || mode().press(event));
addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key) || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) desk.redo();
  else desk.undo();
});
addEventListener("beforeprint", () => {
  byId("sheet").replaceChildren(element("h1", desk.kind.title), element("p", desk.kind.rules));
  const solution = desk.state.mode === "set" ? set.solution() : "";
  byId("sheet").insertAdjacentHTML("beforeend", desk.view.picture + solution);
  for (const svg of Array.from(byId("sheet").querySelectorAll("svg"))) {
    svg.style.maxWidth = `${(svg.viewBox.baseVal.width / desk.view.cell) * PRINTED_CELL}mm`;
  }
});

byId("mode").onchange = () => desk.enter({ ...desk.state, mode: choice("mode", "set").checked ? "set" : "play" });
byId("undo").onclick = desk.undo;
byId("redo").onclick = desk.redo;
byId("print").onclick = () => print();
byId("text").onclick = () => copy(desk.state.puzzle.text, "text");
byId("address").onclick = () => {
  const { address } = desk.view;
  return "Ok" in address ? copy(address.Ok, "address") : fail(`${address.Err}. You can copy its text.`);
};
byId("stop").onclick = () => {
  stop();
  const known = desk.state.mode === "set" ? desk.note : null;
  desk.tell(
    known ? { ...known, lines: [...(known.lines ?? []), "Stopped."] } : { tone: "plain", headline: "Stopped." },
  );
};

byId("kind").onchange = () => desk.commit({ ...restored(field("kind").value), mode: desk.state.mode });

// After a click on a button, the keys go on working on the board.
document.querySelector("main")?.addEventListener("click", ({ detail }) => {
  const isOnButton = () => document.activeElement?.matches(":is(button, .switch input):not(dialog *, #walk *), body");
  if (detail > 0) setTimeout(() => isOnButton() && byId("board").focus({ preventScroll: true }));
});

offer(
  () => desk.state.puzzle,
  (puzzle, mode = desk.state.mode) => {
    const isSame = puzzle.kind === desk.state.puzzle.kind && puzzle.text === desk.state.puzzle.text;
    desk.commit(isSame ? { mode } : { puzzle, ...desk.UNPLAYED, mode });
    // By then the dialog has closed.
    setTimeout(() => byId("board").focus({ preventScroll: true }));
  },
);
desk.enter(restored());

/**
 * What was stored, or else a sample.
 * @param {string} [kind] Without it, the latest of any kind.
 * @returns {State}
 */
function restored(kind) {
  try {
    const stored = load(kind);
    if (stored) {
      quick("view", stored);
      if (stored.entries !== null) quick("fit", { puzzle: stored.puzzle, entries: stored.entries });
      return stored;
    }
  } catch (error) {
    const key = setAside(kind);
    byId("unread").hidden = !key;
    byId("unread").textContent = `The stored puzzle cannot be opened: ${messageOf(error)}. It is kept as ${key}.`;
  }
  return { puzzle: sample(kind ?? FIRST_KIND), ...desk.UNPLAYED, mode: "play" };
}
