// Gets the compiled module once, and then answers one request after another.

import { answer, initSync } from "./web.js";

addEventListener("message", (/** @type {MessageEvent<string | WebAssembly.Module>} */ { data }) => {
  if (typeof data === "string") postMessage(answer(data));
  else initSync({ module: data });
});
