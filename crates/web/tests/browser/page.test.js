// Drives the built page in Chromium. PAGE is its address, and CHROMIUM the path of the browser.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

const { PAGE, CHROMIUM } = process.env;
const KEY = "puzzle-workbench";
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const AROUND = [[0.5, 0.5], [0.5, 2.5], [1.5, 2.5], [1.5, 0.5], [0.5, 0.5]]; // prettier-ignore

const browser = await chromium.launch({ executablePath: CHROMIUM });
after(() => browser.close());

/** A test on a fresh page, which also fails on any error in the console or request to another host. */
function visit(name, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    const [page, faults] = [await context.newPage(), []];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => request.url().startsWith(PAGE) || faults.push(request.url()));
    await page.goto(PAGE);
    await idle(page);
    await body(page);
    assert.deepEqual(faults, []);
    await context.close();
  });
}

const idle = (page) => page.waitForSelector("body:not([data-job]) #board svg");
const told = (page, words) => page.locator("#note:visible", { hasText: words }).waitFor();
const stored = (page) => page.evaluate((key) => JSON.parse(localStorage.getItem(key)), KEY);
const moves = async (page) => (await stored(page)).entries?.map((it) => it ?? ".").join("");
const choose = (page, name) => page.locator(".switch label:visible", { hasText: name }).click();

async function paste(page, kind, text) {
  await page.click("#paste");
  await page.selectOption("#source-kind", kind);
  await page.fill("#pasted", text);
  await page.click("#open");
  await idle(page);
}

/** Where a point of the board is on the screen. */
function locate(page, [row, col], cell = 40) {
  // The picture is looked up inside the page, since the solver's next note may replace it at any time.
  const onScreen = (board, [x, y]) =>
    new DOMPoint(x, y).matrixTransform(board.firstElementChild.getScreenCTM()).toJSON();
  return page.locator("#board").evaluate(onScreen, [col * cell, row * cell]);
}

async function drag(page, points, button = "left") {
  for (const [index, point] of points.entries()) {
    const { x, y } = await locate(page, point);
    await page.mouse.move(x, y, { steps: 4 });
    if (index === 0) await page.mouse.down({ button });
  }
  await page.mouse.up({ button });
}

async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

visit("every kind shows its rules, and is solved", async (page) => {
  const kinds = await page.locator("#kind option").evaluateAll((all) => all.map((it) => it.value));
  assert.equal(kinds.length, 57);
  for (const kind of kinds) {
    await page.selectOption("#kind", kind);
    assert.ok((await page.textContent("#rules")).length > 40, kind);
    await page.click("#solve");
    await told(page, kind === "luckygrid" ? "The least sum is" : "the only solution");
  }
});

visit("a new puzzle has the size and the level that were ordered", async (page) => {
  await page.selectOption("#kind", "akari");
  await page.click("#new");
  await page.fill("#rows", "1");
  await page.click("#generate");
  await page.locator("#unordered:visible", { hasText: "from 2 to 200" }).waitFor();
  await page.fill("#rows", "6");
  await page.selectOption("#level", "easy");
  await page.click("#generate");
  await page.locator("#size", { hasText: "6 × 8" }).waitFor();
  await choose(page, "Set");
  await told(page, /exactly one solution.*It is easy/s);
});

visit("the mouse draws a loop, which undo and a reload bring back", async (page) => {
  await paste(page, "masyu", "2 3\n- w -\n- - -");
  await drag(page, [[0.5, 1.5], [1.5, 1.5]], "right"); // prettier-ignore
  await drag(page, AROUND);
  await told(page, "Solved!");
  await page.click("#undo");
  assert.equal(await moves(page), "...0...");
  await press(page, "Control+Shift+Z");
  await page.reload();
  await told(page, "Solved!");
  assert.equal(await moves(page), "1110111");
});

visit("the keyboard draws a fence, and types numbers", async (page) => {
  await paste(page, "slitherlink", "1 1\n4");
  await page.focus("#board");
  await press(page, "ArrowUp ArrowLeft");
  await page.keyboard.down("Shift");
  await press(page, "ArrowRight ArrowDown ArrowLeft ArrowUp");
  await page.keyboard.up("Shift");
  await told(page, "Solved!");
  await paste(page, "hidoku", "1 10\n1 2 3 4 5 6 7 8 - -");
  await page.focus("#board");
  await press(page, "ArrowRight ".repeat(9) + "1 0 ArrowLeft 8");
  await told(page, "breaks a rule");
  await press(page, "9");
  await told(page, "Solved!");
});

visit("pencil marks are no moves, and a reload keeps them", async (page) => {
  const noted = () => page.locator(".pencil text").allTextContents();
  await paste(page, "hidoku", "1 4\n1 - - 4");
  await page.focus("#board");
  await press(page, "p 2 ArrowRight 3 4 2 4 9 ArrowRight 3");
  await page.reload();
  await idle(page);
  assert.deepEqual([await noted(), await moves(page)], [["23", "3"], undefined]); // prettier-ignore
  await page.focus("#board");
  await press(page, "ArrowRight 2");
  assert.deepEqual(await noted(), ["3"]);
  await press(page, "Backspace");
  assert.deepEqual(await noted(), ["23", "3"]);
  await press(page, "Backspace");
  assert.deepEqual((await stored(page)).pencil, { 2: "3" });
  await page.click("#clear");
  assert.deepEqual(await noted(), []);
});

visit(
  "a finger plays on a phone, where nothing is wider than the screen",
  async (page) => {
    await paste(page, "masyu", "2 3\n- w -\n- - -");
    const screen = await page.context().newCDPSession(page);
    for (const [index, point] of AROUND.entries()) {
      const { x, y } = await locate(page, point);
      await screen.send("Input.dispatchTouchEvent", {
        type: index ? "touchMove" : "touchStart",
        touchPoints: [{ x, y }],
      });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await told(page, "Solved!");
    await paste(page, "hidoku", "1 3\n1 - 3");
    const { x, y } = await locate(page, [0.5, 1.5]);
    await page.touchscreen.tap(x, y);
    await page.tap("#keys button[title='2']");
    await told(page, "Solved!");
    for (const kind of ["nonogram", "sudoku", "battleships"]) {
      await page.selectOption("#kind", kind);
      await choose(page, "Set");
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    }
  },
  PHONE,
);

visit("a check, a hint and the steps give their reasons", async (page) => {
  await paste(page, "akari", "2 2\n2 -\n- -");
  await drag(page, [[1.5, 1.5]]);
  await page.click("#check");
  await told(page, "Take back");
  await page.click("#apply");
  await page.click("#steps");
  await told(page, /1 of \d\. R1C2 and R2C1 are lamps/);
  await press(page, "End");
  await told(page, "It is easy");
  await page.click("#leave");
  assert.equal(await moves(page), "....");
  await page.click("#hint");
  await told(page, "R1C2 and R2C1 are lamps, by the black 2 at row 1, column 1.");
  assert.equal(await page.locator("#board path[fill-opacity]").count(), 2);
  await page.click("#apply");
  await told(page, "Solved!");
});

visit("a setter sees each edit reviewed, and copies and prints the puzzle", async (page) => {
  await paste(page, "masyu", "https://puzz.link/p?slither/4/4/g2d117b18b");
  await page.click("#address");
  await told(page, "copied");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "https://puzz.link/p?slither/4/4/g2d117b18b");
  await paste(page, "slitherlink", "1 3\n- - -");
  await choose(page, "Set");
  await told(page, "agree on the rest");
  await drag(page, [[0.5, 0.5]]);
  await press(page, "3 ArrowRight q");
  assert.match(await page.textContent("#refusal"), /expected a number from 0 to 4/);
  await press(page, "Backspace 1");
  await told(page, "no solution");
  await page.click("#keys button[title='2']");
  await told(page, "exactly one solution");
  assert.equal((await stored(page)).puzzle.text, "1 3\n3 2 -");

  await page.pdf();
  await page.emulateMedia({ media: "print" });
  // The puzzle, and then its solution.
  assert.deepEqual(await page.locator("svg:visible text").allTextContents(), ["3", "2", "3", "2"]);
  assert.equal(await page.locator("button:visible").count(), 0);
});

visit("a setter's keys go on with a clue, replace it, or move", async (page) => {
  const text = async () => (await stored(page)).puzzle.text;
  await paste(page, "sudoku", "4 4" + "\n- - - -".repeat(4));
  await choose(page, "Set");
  await drag(page, [[0.5, 2.5]]);
  await press(page, "4 3 ArrowLeft 1");
  assert.match(await text(), /^4 4\n- 1 3 -/);
  await paste(page, "tents", "1 2\n- -\n-\n- -");
  await drag(page, [[-0.5, 1.5]]);
  for (const key of "12") await page.click(`#keys button[title='${key}']`);
  assert.equal(await text(), "1 2\n- 12\n-\n- -");
  await page.click("#undo");
  await page.click("#keys button[title='3']");
  assert.equal(await text(), "1 2\n- 3\n-\n- -");
  await paste(page, "nonogram", "1 1\n0\n0");
  await drag(page, [[0.5, -0.5]]);
  for (const key of "10␣2") await page.click(`#keys button[title='${key}']`);
  assert.equal(await text(), "1 1\n0\n10 2");
});

visit("moves outlast an edit, the same paste and another kind", async (page) => {
  await paste(page, "hidoku", "1 4\n1 - - 4");
  await drag(page, [[0.5, 0.5]]);
  await page.click("#check");
  await page.locator("#board:focus").waitFor();
  await press(page, "ArrowRight 2");
  await paste(page, "hidoku", "1 4\n1 - - 4");
  await choose(page, "Set");
  await drag(page, [[0.5, 3.5]], "right");
  await choose(page, "Play");
  await page.selectOption("#kind", "akari");
  await page.reload();
  await idle(page);
  await page.selectOption("#kind", "hidoku");
  assert.deepEqual([(await stored(page)).puzzle.text, await moves(page)], ["1 4\n1 - - -", ".2.."]);
});

visit("a setter paints rooms", async (page) => {
  await paste(page, "aqre", "2 3\n- - -\n- - -\n1 1 1\n1 1 1");
  await choose(page, "Set");
  await choose(page, "Rooms");
  await drag(page, [[0.5, 1.5]]);
  await drag(page, [[0.5, 1.5], [1.5, 1.5]]); // prettier-ignore
  assert.equal((await stored(page)).puzzle.text, "2 3\n- - -\n- - -\n1 2 3\n1 2 3");
});

visit("a setter changes the number of stars", async (page) => {
  await page.selectOption("#kind", "star_battle");
  await choose(page, "Set");
  await page.getByLabel("stars").fill("0");
  assert.match(await page.textContent("#refusal"), /from 1 to 100/);
  await page.getByLabel("stars").fill("5");
  await told(page, "no solution");
  await page.click("#undo");
  await told(page, "exactly one solution");
  assert.equal(await page.getByLabel("stars").inputValue(), (await stored(page)).puzzle.text.split(/\s/)[2]);
});

visit("a LuckyGrid's sum is compared with the least", async (page) => {
  const row = (_, index) => "7777744477777444".slice(index, index + 8);
  await paste(page, "luckygrid", Array.from({ length: 8 }, row).join("\n").replace("7", "."));
  await page.focus("#board");
  await press(page, "4");
  await told(page, "Solved! Your sum of 373 is the least.");
  await press(page, "Space");
  await told(page, "Your sum is 376, and the least is 373");
});

visit("long work shows progress, and can be stopped", async (page) => {
  await page.selectOption("#kind", "killer_sudoku");
  await page.click("#new");
  for (const side of ["#rows", "#cols"]) await page.fill(side, "25");
  await page.click("#generate");
  await page.locator("#progress", { hasText: /Working, \d+ s: / }).waitFor();
  await page.click("#stop");
  await page.keyboard.press("Escape");
  await told(page, "Stopped.");
  await page.click("#solve");
  await told(page, "the only solution");
});

visit("bad text gets the command's message, and stays text", async (page) => {
  await paste(page, "masyu", "1 2\nw <img/src=x>");
  assert.match(await page.textContent("#misread"), /pasted text:2:3.*<img\/src=x>/s);
  assert.equal(await page.locator("dialog img").count(), 0);
});

visit("what version 1 stored opens, and what cannot be read is kept", async (page) => {
  const reloadWith = async (text) => {
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [KEY, text]);
    await page.reload();
    await idle(page);
  };
  const puzzle = '{"kind":"akari","text":"2 2\\n2 -\\n- -"}';
  const first = `{"version":1,"puzzle":${puzzle},"entries":[0,1,1,null],"pencil":{},"mode":"play"}`;
  await reloadWith(first);
  await told(page, "Solved!");
  const damages = [[":1,", ":2,"], ["null", "7"], ["akari", "x"], ["{}", '{"3":"<a>"}'], [first, "{"]]; // prettier-ignore
  for (const text of damages.map(([old, damaged]) => first.replace(old, damaged))) {
    await reloadWith(text);
    assert.match(await page.textContent("#unread"), /cannot be opened/);
    assert.ok((await page.evaluate(() => Object.values(localStorage))).includes(text));
  }
});

visit("the download is under 1.5 MB, compressed", async (page) => {
  const names = await page.evaluate(() => performance.getEntriesByType("resource").map((it) => it.name));
  let bytes = 0;
  for (const name of new Set([PAGE, ...names])) bytes += gzipSync(await (await fetch(name)).arrayBuffer()).length;
  assert.ok(names.some((name) => name.endsWith(".wasm")));
  assert.ok(bytes < 1.5e6, `${bytes} bytes`);
});
