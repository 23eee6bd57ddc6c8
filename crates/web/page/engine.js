// Runs requests: quick ones here, and slow ones in a worker, one at a time.

import init, { answer } from "./web.js";
import { byId } from "./dom.js";

/** Work that ends sooner than this, in milliseconds, shows no progress. */
const PATIENCE = 250;

const download = await fetch(new URL("web_bg.wasm", import.meta.url));
const module = await WebAssembly.compile(await download.arrayBuffer());
await init({ module_or_path: module });

let worker = spawn();

/** @type {number | undefined} The timer of the work in progress. */
let ticking;

function spawn() {
  const fresh = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  fresh.postMessage(module);
  return fresh;
}

/**
 * @template {keyof QuickJobs} J
 * @param {J} job
 * @param {QuickJobs[J][0]} args
 * @returns {QuickJobs[J][1]}
 */
export function quick(job, args) {
  /** @type {Reply<QuickJobs[J][1]>} */
  const reply = JSON.parse(answer(JSON.stringify({ job, ...args })));
  if ("error" in reply) throw new Error(reply.error);
  return reply.done;
}

/**
 * Stops the work in progress, and starts other work. Work that is stopped never settles its promise.
 * @template {keyof SlowJobs} J
 * @param {J} job
 * @param {SlowJobs[J][0]} args
 * @param {(note: Note) => void} [onNote] Gets what is known before the work is done.
 * @returns {Promise<SlowJobs[J][1]>}
 */
export function slow(job, args, onNote) {
  stop();
  const start = performance.now();
  let progress = "";
  document.body.dataset.job = job;
  ticking = setInterval(() => {
    byId("progress").textContent = `Working, ${((performance.now() - start) / 1000).toFixed(0)} s${progress}`;
    byId("busy").hidden = false;
  }, PATIENCE);
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => {
      /** @type {Reply<SlowJobs[J][1]> | Interim} */
      const reply = JSON.parse(data);
      if ("progress" in reply) return void (progress = `: ${reply.progress}`);
      if ("note" in reply) return onNote?.(reply.note);
      rest();
      if ("error" in reply) reject(new Error(reply.error));
      else resolve(reply.done);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      stop();
      reject(new Error("the solver broke off, most likely for lack of memory"));
    };
    worker.postMessage(JSON.stringify({ job, ...args }));
  });
}

export function isBusy() {
  return ticking !== undefined;
}

/** WebAssembly cannot be interrupted, so the worker is replaced. */
export function stop() {
  if (!isBusy()) return;
  worker.onmessage = null;
  worker.terminate();
  worker = spawn();
  rest();
}

function rest() {
  clearInterval(ticking);
  ticking = undefined;
  byId("busy").hidden = true;
  delete document.body.dataset.job;
}
