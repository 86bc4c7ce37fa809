// Shows rulings as the question is typed.
import { request } from "../live.js";

const form = document.getElementById("question");
const query = () => new URLSearchParams(new FormData(form));
let asked = 0;

async function ask() {
  const turn = ++asked;
  const response = await request(`${form.dataset.found}?${query()}`).catch(() => null);
  const html = response?.ok ? await response.text() : null;
  if (turn !== asked) return;
  document.getElementById("offline").hidden = response !== null;
  if (html === null) return;
  for (const part of new DOMParser().parseFromString(html, "text/html").body.children) {
    const shown = document.getElementById(part.id);
    if (shown.innerHTML !== part.innerHTML) shown.innerHTML = part.innerHTML;
  }
}

// Not on every letter: Safari limits how often the address may change.
function remember() {
  history.replaceState(null, "", `?${query()}`);
}

// The question may have been typed before this script was there, or be restored by the browser.
addEventListener("pageshow", () => form.elements.q.value !== form.elements.q.defaultValue && ask());
// Any question loads the search, which is then ready by the time that one is typed.
form.addEventListener("focusin", () => request(`${form.dataset.found}?q=wild`).catch(() => {}), { once: true });
form.addEventListener("input", ask);
form.addEventListener("change", remember);
document.querySelector("main").addEventListener("click", remember);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  form.elements.q.blur();
  ask();
});
