// Pencil marks: small digits that a player notes in cells. The solver never sees them.

/** More digits than this take two lines. */
const IN_A_LINE = 4;

/**
 * The marks with a digit added to a cell, or taken out of it. The empty text clears the cell.
 * @param {Pencil} marks
 * @param {number} cell
 * @param {string} digit
 * @returns {Pencil}
 */
export function toggled(marks, cell, digit) {
  const { [cell]: own = "", ...others } = marks;
  const digits = own.includes(digit) ? own.replace(digit, "") : [...own, digit].sort().join("");
  return digit && digits ? { ...others, [cell]: digits } : others;
}

/**
 * SVG elements for the marks in the cells that have no entry.
 * @param {Pencil} marks
 * @param {Entries} entries
 * @param {View} view
 */
export function drawn(marks, entries, { size: [, cols], cell: side }) {
  const shown = Object.entries(marks).filter(([cell]) => entries[Number(cell)] === null);
  const texts = shown.flatMap(([cell, digits]) => {
    const [row, col] = [Math.floor(Number(cell) / cols), Number(cell) % cols];
    const half = Math.ceil(digits.length / 2);
    const lines = digits.length > IN_A_LINE ? [digits.slice(0, half), digits.slice(half)] : [digits];
    const y = (/** @type {number} */ line) => (row + 0.58 + 0.27 * line) * side;
    return lines.map((text, line) => `<text x="${(col + 0.5) * side}" y="${y(line)}">${text}</text>`);
  });
  return `<g class="pencil" font-size="${0.26 * side}">${texts.join("")}</g>`;
}

/**
 * Whether something that was stored is pencil marks.
 * @param {unknown} marks
 */
export function arePencil(marks) {
  const isMark = (/** @type {[string, unknown]} */ [cell, digits]) =>
    /^\d+$/.test(cell) && typeof digits === "string" && /^\d+$/.test(digits);
  return marks instanceof Object && Object.entries(marks).every(isMark);
}
