// Shows a sheet as it is read. The file and the changes stay in this page, and go to the app with each request.
import "./files.js";
import { Idiomorph } from "../idiomorph-0.8.0/idiomorph.esm.js";

const form = document.getElementById("import");
const [preview, failure] = ["preview", "failure"].map((id) => document.getElementById(id));
const answers = new Map();
// What was said of rows and columns does not hold for another tab or layout.
const OUTDATES = { tab: /^(cell|column|row|header|layout|running|winner|laid)/, layout: /^(column|row|winner)/, header: /^(column|row|winner)/ };
let file = null;
let latest = 0;

async function send(url) {
  const body = new FormData();
  for (const [name, value] of [["key", form.dataset.key], ["sheet", file], ...answers]) body.append(name, value);
  const response = await fetch(url, { method: "POST", body, headers: { Accept: "application/json" } }).catch(() => null);
  if (response?.ok) return response;
  throw new Error((await response?.json().catch(() => null))?.message ?? form.dataset.offline);
}

// While a change is under way, or has failed, what is shown is not what would be imported.
async function attempt(work) {
  const mine = ++latest;
  form.setAttribute("aria-busy", "true");
  const problem = await work(() => mine === latest).catch((error) => error.message);
  if (mine !== latest) return;
  form.removeAttribute("aria-busy");
  failure.hidden = !problem;
  failure.firstChild.textContent = problem ?? "";
  if (problem) failure.scrollIntoView({ block: "nearest" });
}

function refresh() {
  return attempt(async (isLatest) => {
    const html = file ? await (await send(form.dataset.preview)).text() : "";
    const callbacks = { beforeAttributeUpdated: (name, _, change) => name !== "open" || change !== "remove" };
    const ignoreActiveValue = document.activeElement.matches("input:not([type=checkbox])"); // It may be half typed.
    if (isLatest()) Idiomorph.morph(preview, html, { morphStyle: "innerHTML", ignoreActiveValue, callbacks });
  });
}

function answer(fields) {
  for (const [name, value] of Object.entries(fields)) {
    for (const old of [...answers.keys()]) if (OUTDATES[name]?.test(old)) answers.delete(old);
    if (value === null) answers.delete(name);
    else answers.set(name, value);
  }
  refresh();
}

// After files.js, which drops a file that is too large.
document.addEventListener("change", async ({ target: field }) => {
  if (!form.contains(field)) return;
  if (field.type === "file") {
    const [chosen] = field.files;
    preview.replaceChildren();
    answers.clear();
    // A copy, so that what is imported is what was shown, even if the file is saved again.
    file = chosen && new File([await chosen.arrayBuffer()], chosen.name);
    refresh();
  } else answer({ [field.name]: field.type === "checkbox" && !field.checked ? (field.dataset.unchecked ?? null) : field.value });
});

form.addEventListener("submit", (event) => event.preventDefault());

form.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button || form.hasAttribute("aria-busy")) return;
  if (button.dataset.answers) answer(JSON.parse(button.dataset.answers));
  else if (!failure.hidden) refresh();
  else attempt(async () => location.assign((await (await send(form.action)).json()).next));
});
