// Shows a picture with a cursor, and turns the mouse, a finger and the arrow keys alike into strokes.

import { byId } from "./dom.js";

/** No cell is shown larger than this, in pixels. */
const LARGEST_CELL = 76;

/** @type {Record<string, Point>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const board = byId("board");

/** @type {Scene | undefined} */
let scene;

/** @type {Stroke | undefined} The stroke in progress. */
let stroke;

/** @type {Point} The centre of a cell, or a corner. */
export let cursor = [0.5, 0.5];

export const listeners = {
  /** @type {(stroke: Stroke) => void} */
  preview() {},
  /** @type {(stroke: Stroke) => void} */
  finish() {},
  cancel() {},
  moved() {},
};

/** @param {Scene} next */
export function show(next) {
  scene = next;
  const { cell, size } = next.view;
  board.innerHTML = next.picture;
  board.classList.toggle("shows-cursor", next.showsCursor);
  const svg = picture();
  svg.insertAdjacentHTML("beforeend", `${next.marks}${placesBeside(next)}<rect class="cursor" rx="4"/>`);
  svg.querySelectorAll("title").forEach((title) => title.remove());

  // A margin without clues takes no room in the picture, but a setter needs to reach it.
  const box = svg.viewBox.baseVal;
  const [top = 0, bottom = 0, left = 0, right = 0] = next.margins.map((is) => (is ? cell + 4 : 0));
  const [x, y] = [Math.min(box.x, -left), Math.min(box.y, -top)];
  const width = Math.max(box.x + box.width, size[1] * cell + right) - x;
  const height = Math.max(box.y + box.height, size[0] * cell + bottom) - y;
  svg.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  svg.setAttribute("height", String(height));
  svg.setAttribute("width", String(width));
  svg.style.maxWidth = `${(width / cell) * LARGEST_CELL}px`;
  place(cursor);
}

/**
 * A faint tint for each place beside the board where a setter can put a clue.
 * @param {Scene} scene
 */
function placesBeside({ view: { cell, size }, margins }) {
  const tint = (/** @type {number} */ row, /** @type {number} */ col) =>
    `<rect class="beside" x="${col * cell + 4}" y="${row * cell + 4}" width="${cell - 8}" height="${cell - 8}" rx="4"/>`;
  const beside = [-1, size[0], -1, size[1]].flatMap((at, side) => {
    const length = margins[side] ? size[side < 2 ? 1 : 0] : 0;
    return Array.from({ length }, (_, line) => (side < 2 ? tint(at, line) : tint(line, at)));
  });
  return beside.join("");
}

/**
 * Moves the cursor for an arrow key, and returns whether the key was one.
 * @param {string} key
 */
export function step(key) {
  const way = ARROWS[key];
  if (!way) return false;
  place([cursor[0] + way[0], cursor[1] + way[1]]);
  listeners.moved();
  return true;
}

function picture() {
  return /** @type {SVGSVGElement} */ (board.querySelector("svg"));
}

/**
 * Puts the cursor as near to a point as it can go.
 * @param {Point} point
 */
function place(point) {
  if (!scene) return;
  const { view, margins, isOnCorners } = scene;
  const snap = (/** @type {0 | 1} */ axis) => {
    const within = (/** @type {number} */ at, /** @type {number} */ least, /** @type {number} */ most) =>
      Math.min(Math.max(at, least), most);
    if (isOnCorners) return within(Math.round(point[axis]), 0, view.size[axis]);
    const [before, after] = [Number(margins[2 * axis]), Number(margins[2 * axis + 1])];
    return within(Math.floor(point[axis]), -before, view.size[axis] - 1 + after) + 0.5;
  };
  cursor = [snap(0), snap(1)];
  const side = view.cell * (isOnCorners ? 0.6 : 0.92);
  const frame = { y: cursor[0] * view.cell - side / 2, x: cursor[1] * view.cell - side / 2, width: side, height: side };
  for (const [name, value] of Object.entries(frame)) picture().lastElementChild?.setAttribute(name, String(value));
}

/**
 * @param {PointerEvent} event
 * @returns {Point}
 */
function pointOf(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture().getScreenCTM()?.inverse());
  const cell = scene?.view.cell ?? 1;
  return [y / cell, x / cell];
}

/** @param {Point} point */
function extend(point) {
  if (!stroke) return;
  stroke.points.push(point);
  listeners.preview(stroke);
}

function finish() {
  const finished = stroke;
  stroke = undefined;
  if (finished) listeners.finish(finished);
}

function cancel() {
  if (!stroke) return;
  stroke = undefined;
  listeners.cancel();
}

board.addEventListener("pointerdown", (event) => {
  // A second finger means zooming.
  if (!scene || !event.isPrimary) return cancel();
  finish();
  board.setPointerCapture(event.pointerId);
  stroke = { points: [pointOf(event)], isSecondary: event.button === 2, isByMouse: event.pointerType === "mouse" };
  place(pointOf(event));
  listeners.moved();
});
board.addEventListener("pointermove", (event) => board.hasPointerCapture(event.pointerId) && extend(pointOf(event)));
board.addEventListener("pointerup", finish);
board.addEventListener("pointercancel", cancel);
board.addEventListener("contextmenu", (event) => event.preventDefault());

board.addEventListener("keydown", (event) => {
  const isTap = event.key === " " || event.key === "Enter";
  if (event.altKey || event.ctrlKey || event.metaKey || !(isTap || event.key in ARROWS)) return;
  event.preventDefault();
  if (isTap || !event.shiftKey) finish();
  if (isTap || event.shiftKey) stroke ??= { points: [cursor], isSecondary: false, isByMouse: false };
  if (step(event.key)) extend(cursor);
  else finish();
});
board.addEventListener("keyup", (event) => event.key === "Shift" && finish());
board.addEventListener("blur", finish);
