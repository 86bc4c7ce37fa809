// Follows a game: polls its version, and on a change updates, in place, the parts of the page marked data-live.
import { stayAwake } from "./awake.js";
import { keepingEdits } from "./edits.js";
import { Idiomorph } from "./idiomorph-0.8.0/idiomorph.esm.js";

const POLL_MS = 1000;
const TAP_MS = 400;
const PATIENCE_MS = 8000;
const SET_BY_THE_USER = ["open", "aria-busy"];
const page = document.body.dataset;
const offline = document.getElementById("offline");
const shown = new Map(liveParts(document).map((part) => [part.id, part.outerHTML]));
let misses = 0;
let refreshing = Promise.resolve();
let touched = 0;
let holds = 0;

function liveParts(source) {
  return [...source.querySelectorAll("[data-live][id]")];
}

export function request(url, options = {}) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), PATIENCE_MS);
  return fetch(url, { cache: "no-store", signal: limit.signal, ...options });
}

// The answer to this page's own write says where to go next. A refresh may see the write's effect sooner.
export async function holdPage(until) {
  holds += 1;
  try {
    return await until;
  } finally {
    holds -= 1;
  }
}

// For leaving a page because the game has changed, not because of a tap.
export function unlessHeld(leave) {
  if (!holds) leave();
}

// One after another, so that an older copy never replaces a newer one.
export function refresh() {
  refreshing = refreshing.then(updateParts).catch(() => {});
  return refreshing;
}

async function updateParts() {
  if (!shown.size && !page.poll) return;
  const response = await request(location.href, { headers: { "Live-Parts": "only" } });
  if (response.redirected) return unlessHeld(() => location.replace(response.url));
  // Never held: no write is answered until the device has joined again.
  if (response.status === 401) return location.reload();
  if (response.status === 404 || "refused" in page) return unlessHeld(() => location.reload());
  if (!response.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (standsForOthers(fresh.body.dataset.claims)) return unlessHeld(() => location.reload());
  await afterTap();
  for (const part of liveParts(fresh)) {
    const html = part.outerHTML;
    if (shown.get(part.id) !== html) morph(document.getElementById(part.id), part);
    shown.set(part.id, html);
  }
  for (const name of ["tag", "rematch"]) if (name in page) page[name] = fresh.body.dataset[name];
  document.title = fresh.title;
  document.dispatchEvent(new Event("live:refreshed"));
}

// After a merger or a restore, a seat has another number, and the page's claims would misname it.
function standsForOthers(claims) {
  const [then, now] = [page.claims, claims].map((text) => text.split(" "));
  return then.some((claim) => !now.includes(claim)) && now.some((claim) => !then.includes(claim));
}

// A button that changes under a finger loses its tap.
export async function afterTap() {
  while (Date.now() < touched + TAP_MS) await new Promise((resolve) => setTimeout(resolve, 20));
}

const callbacks = {
  beforeNodeMorphed: (old, fresh) => !old.isEqualNode(fresh),
  beforeAttributeUpdated: (name, _, change) => change !== "remove" || !SET_BY_THE_USER.includes(name),
};

export function morph(old, part) {
  if (!old) return;
  const controls = (within) => [...within.querySelectorAll("a, button, input:not([type=hidden]), select, summary")];
  const focused = document.activeElement;
  const around = old.contains(focused) && focused !== old ? focused.parentElement.closest("[id]") : old;
  const place = controls(around).indexOf(focused);
  keepingEdits(() => Idiomorph.morph(old, part, { callbacks }));
  if (place < 0 || document.activeElement === focused) return;
  // The control has moved, or another has taken its place.
  const now = controls(around.isConnected ? around : old);
  (focused.isConnected ? focused : (now[place] ?? now.at(-1)))?.focus({ preventScroll: true });
}

async function poll() {
  try {
    const response = await request(page.poll, { headers: { "If-None-Match": `"${page.tag}"` } });
    misses = 0;
    if (response.status !== 304) await refresh();
  } catch {
    misses += 1;
  }
  offline.hidden = misses < 3 || !document.getElementById("waiting").hidden;
}

// On a steady beat: counted from the answer, all screens that once waited together would go on asking together.
async function keepPolling() {
  const began = performance.now();
  if (!document.hidden) await poll();
  setTimeout(keepPolling, POLL_MS - ((performance.now() - began) % POLL_MS));
}

if (page.poll) {
  setTimeout(keepPolling, POLL_MS);
  document.addEventListener("visibilitychange", () => document.hidden || poll());
  // Afterwards, since a video would hold the loading up.
  if ("shared" in page || navigator.wakeLock) addEventListener("load", stayAwake);
}
addEventListener("pointerdown", () => (touched = Date.now()));
addEventListener("click", () => (touched = 0));
addEventListener("pageshow", (event) => event.persisted && location.reload());
