// Every write is kept on the device until the server has answered it. Its key makes a retry count once.
import { ask, confirmed } from "./ask.js";
import { forget, keep, kept, keptNames, outlivesPage } from "./kept.js";
import { holdPage, refresh, request } from "./live.js";

const RETRY_MS = 1500;
const KEEP_TRYING = [401, 502, 503, 504];
// These go first: on a full disk, the entries before them wait for just that.
const MAKES_ROOM = /\/(delete|photos\/cap)$/;
const banner = document.getElementById("waiting");
const awaited = new Map();
let flushing = false;
let newest = 0;

// Resolves to whether the server took it. Goes on to the page that the server names, if it names one.
export async function send(url, fields, { label = "", accepted = () => {} } = {}) {
  const key = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("-");
  const body = new URLSearchParams(fields);
  body.set("key", key);
  body.set("claims", document.body.dataset.claims);
  newest = Math.max(Date.now(), newest + 1);
  const name = `outbox:${MAKES_ROOM.test(url) ? 0 : ""}${newest}:${key}`;
  keep(name, { url, body: body.toString(), label });
  const answered = new Promise((resolve) => awaited.set(name, resolve));
  flush();
  const answer = await holdPage(answered);
  if (!answer) return false;
  accepted(answer);
  if (answer.next) await holdPage(leaveFor(answer.next));
  else await refresh();
  return true;
}

export async function allSent() {
  while (keptNames("outbox:").length || flushing) {
    flush();
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

// Stays pending while the page unloads, so that the form cannot be sent again meanwhile.
function leaveFor(url) {
  location.assign(url);
  return new Promise((resolve) => setTimeout(resolve, 4000));
}

async function flush() {
  if (flushing) return;
  flushing = true;
  for (let name; (name = keptNames("outbox:")[0]); ) await deliver(name);
  // Another tab may have sent or discarded what this one waits for.
  for (const name of awaited.keys()) settle(name, null);
  banner.hidden = true;
  flushing = false;
}

async function deliver(name) {
  const item = kept(name);
  if (!item) return settle(name, null);
  const { status, answer } = await post(item);
  if (!status || KEEP_TRYING.includes(status)) {
    if (kept(name)) keep(name, { ...item, late: true });
    banner.querySelector("b").textContent = answer.message ?? banner.dataset.offline;
    const areKept = keptNames("outbox:").every(outlivesPage);
    [banner.querySelector("[data-kept]").hidden, banner.querySelector("[data-unkept]").hidden] = [!areKept, areKept];
    banner.hidden = false;
    return new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  banner.hidden = true;
  if (status === 200) return settle(name, answer);
  // A late refusal may find nobody looking, so it stays until it has been seen.
  if (!item.late) forget(name);
  const choice = await ask({ ...answer, about: item.late || !awaited.has(name) ? item.label : "" });
  if (!choice) return settle(name, null);
  const body = new URLSearchParams(item.body);
  for (const [field, value] of Object.entries(choice.fields)) body.set(field, value);
  keep(name, { ...item, body: body.toString() });
}

async function post({ url, body }) {
  try {
    const headers = { Accept: "application/json" };
    const response = await request(url, { method: "POST", headers, body: new URLSearchParams(body) });
    const readable = response.ok || response.headers.get("Content-Type")?.includes("json");
    return { status: response.status, answer: readable ? await response.json() : { message: response.statusText } };
  } catch {
    return { status: 0, answer: {} };
  }
}

function settle(name, answer) {
  forget(name);
  const resolve = awaited.get(name);
  awaited.delete(name);
  resolve?.(answer);
  if (!resolve || !answer) refresh();
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-outbox]") || event.defaultPrevented) return;
  event.preventDefault();
  if (form.getAttribute("aria-busy")) return;
  const button = event.submitter;
  const fields = new URLSearchParams(new FormData(form));
  if (button?.name) fields.append(button.name, button.value);
  const question = button?.dataset.confirm ?? form.dataset.confirm;
  form.setAttribute("aria-busy", "true");
  if (!question || (await confirmed(question))) {
    await send(button?.getAttribute("formaction") ?? form.getAttribute("action"), fields, {
      label: form.dataset.label,
      accepted: () => form.dispatchEvent(new Event("outbox:accepted", { bubbles: true })),
    });
  }
  form.removeAttribute("aria-busy");
});

banner.querySelector("button").addEventListener("click", () => {
  for (const name of keptNames("outbox:")) settle(name, null);
  banner.hidden = true;
});

flush();
