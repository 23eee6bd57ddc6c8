// The three ways to come by a puzzle: choosing a kind, ordering a new one, and pasting one.

import { byId, element, field, list, messageOf } from "./dom.js";
import { quick, slow, stop } from "./engine.js";

const kinds = quick("kinds", {}).sort((a, b) => a.group.localeCompare(b.group) || a.title.localeCompare(b.title));

/** @param {string} name */
export function kindNamed(name) {
  const kind = kinds.find((it) => it.name === name);
  if (!kind) throw new Error(`there is no kind ${name}`);
  return kind;
}

/**
 * @param {string} name
 * @returns {Puzzle}
 */
export function sample(name) {
  return { kind: name, text: kindNamed(name).sample };
}

/**
 * @param {() => Puzzle} current
 * @param {(puzzle: Puzzle, mode?: State["mode"]) => void} open
 */
export function offer(current, open) {
  for (const id of ["kind", "source-kind"]) {
    for (const label of new Set(kinds.map((it) => it.group))) {
      const group = Object.assign(element("optgroup"), { label });
      group.append(...kinds.filter((it) => it.group === label).map((it) => new Option(it.title, it.name)));
      byId(id).append(group);
    }
  }

  let ordered = "";
  byId("new").onclick = () => {
    const kind = kindNamed(current().kind);
    if (ordered !== kind.name) {
      field("rows").valueAsNumber = field("cols").valueAsNumber = kind.side;
      field("symmetry").value = "none";
    }
    ordered = kind.name;
    byId("order-title").textContent = `${kind.title}: a new puzzle`;
    byId("unordered").textContent = "";
    byId("generate").hidden = field("generate").disabled = !kind.is_generated;
    byId("unmade").hidden = kind.is_generated;
    field("level").disabled = !kind.is_generated || !kind.is_graded;
    field("symmetry").disabled = !kind.can_be_symmetric;
    dialog("order").showModal();
  };
  dialog("order").onsubmit = async (event) => {
    const button = event.submitter?.id;
    if (!button) return;
    event.preventDefault();
    byId("unordered").textContent = "";
    /** @type {[number, number]} */
    const size = [field("rows").valueAsNumber, field("cols").valueAsNumber];
    const [level, symmetry] = [field("level").value, field("symmetry").value];
    const order = { kind: ordered, size, level, symmetry, seed: Math.floor(Math.random() * 2 ** 48) };
    try {
      if (button === "generate") open(await generated(order));
      if (button === "sample") open(sample(ordered));
      if (button === "blank") open(quick("blank", { kind: ordered, size }), "set");
      dialog("order").close();
    } catch (error) {
      byId("unordered").textContent = messageOf(error);
    }
  };
  dialog("order").onclose = () => {
    if (document.body.dataset.job === "make") stop();
    byId("note").after(byId("busy"));
  };

  const showLayout = () => list("layout", kindNamed(field("source-kind").value).layout);
  byId("source-kind").onchange = showLayout;
  byId("paste").onclick = () => {
    field("source-kind").value = current().kind;
    field("pasted").value = current().text;
    byId("misread").textContent = "";
    showLayout();
    dialog("source").showModal();
    field("pasted").focus();
    field("pasted").select();
  };
  byId("open").onclick = (event) => {
    try {
      open(quick("read", { puzzle: { kind: field("source-kind").value, text: field("pasted").value } }));
    } catch (error) {
      event.preventDefault();
      byId("misread").textContent = messageOf(error);
    }
  };
}

/**
 * The dialog stays open and shows the progress, so that no move on the old board cancels the work.
 * @param {Order} order
 */
function generated(order) {
  byId("unordered").after(byId("busy"));
  return slow("make", { order });
}

/** @param {string} id */
function dialog(id) {
  return /** @type {HTMLDialogElement} */ (byId(id));
}
