// A new game's form keeps all its choices through a detour or a reload, until the game starts.
import { canHold, stateName } from "./edits.js";
import { draft } from "./draft.js";

const form = document.getElementById("new");
const fields = [...form.querySelectorAll("input, select")];
const saved = draft(`setup:${location.pathname}`);

const stateOf = (field) => field[stateName(field)];
const save = () => saved.save(fields.map(stateOf));

function restore(field, state) {
  if (!canHold(field, state) || state === stateOf(field)) return;
  field[stateName(field)] = state;
  // No choice is made out of sight.
  field.hidden = false;
  field.closest("details")?.setAttribute("open", "");
}

// A detour brings its result along in the address. That counts once, and not again after a reload.
const brought = new URLSearchParams(location.search);
if (saved.value?.length === fields.length) {
  fields.forEach((field, place) => brought.has(field.name) || restore(field, saved.value[place]));
}
if (location.search) {
  save();
  history.replaceState(null, "", location.pathname);
}
form.elements.name[0].dispatchEvent(new Event("input", { bubbles: true }));
for (const type of ["input", "click"]) form.addEventListener(type, save);
document.addEventListener("outbox:accepted", saved.forget);
