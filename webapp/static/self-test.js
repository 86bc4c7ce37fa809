// "Does it work here?" Each check resolves to a detail for the report, or throws. The report is in English.
import { ask } from "./ask.js";
import { holdScreen } from "./awake.js";
import { beep, overrideSilentMode } from "./beep.js";
import { save } from "./downloads.js";
import { forget, keep, outlivesPage } from "./kept.js";

const PATIENCE_MS = 60_000;
const form = document.getElementById("self-test");
const report = document.getElementById("report");
const words = JSON.parse(form.dataset.words);

class Skipped extends Error {}

// With advice of its own, in place of the check's.
const failure = (message, advice) => Object.assign(new Error(message), { advice });

function inTime(promise, ms = PATIENCE_MS) {
  return Promise.race([promise, new Promise((_, reject) => setTimeout(reject, ms, new Error("no answer")))]);
}

async function post(url, body) {
  const response = await inTime(fetch(url, { method: "POST", headers: { Accept: "application/json" }, body }));
  const answer = await response.json();
  if (!response.ok) throw failure([`status ${response.status}`, ...answer.details].join(", "), answer.message);
  return answer;
}

async function witnessed(message) {
  const answer = await ask({ message, choices: [{ label: words.yes, primary: true }, { label: words.no }] });
  if (!answer) throw new Skipped();
  if (!answer.primary) throw new Error("not noticed");
}

const checks = {
  awake: () => inTime(holdScreen(), 10_000),
  async sound() {
    overrideSilentMode(true);
    beep(true);
    await witnessed(words.heard).finally(() => overrideSilentMode(false));
    return "heard";
  },
  async file() {
    const outcome = await save(new File(["Phase 10 Companion\n"], "phase10-test.txt", { type: "text/plain" }));
    if (outcome === "cancelled") throw new Skipped();
    if (outcome === "offered") await witnessed(words.saved);
    return outcome === "saved" ? "shared" : "downloaded";
  },
  async camera() {
    if (!navigator.mediaDevices) throw failure("not a secure context", words.insecure);
    const stream = await inTime(navigator.mediaDevices.getUserMedia({ video: true }));
    const video = Object.assign(document.createElement("video"), { srcObject: stream, muted: true, playsInline: true });
    try {
      await inTime(video.play(), 10_000);
      return `${video.videoWidth} x ${video.videoHeight}`;
    } finally {
      for (const track of stream.getTracks()) track.stop();
    }
  },
  async storage() {
    await post(form.dataset.storage);
    keep("self-test", true);
    const isKept = outlivesPage("self-test");
    forget("self-test");
    if (!isKept) throw new Error("localStorage is refused");
    return `persistent: ${await navigator.storage?.persisted?.()}`;
  },
  async reader() {
    const sample = await (await fetch(new URL("sample-hand.jpg", import.meta.url))).arrayBuffer();
    const began = performance.now();
    const { cards, right } = await post(form.dataset.reader, sample);
    if (!right) throw new Error(`misread as ${cards}`);
    return `${cards} in ${Math.round(performance.now() - began)} ms`;
  },
};

async function run(row) {
  const [badge, advice] = [row.querySelector(".badge"), row.querySelector("small")];
  const show = (state, look = "") => Object.assign(badge, { textContent: words[state], className: `badge ${look}`, hidden: false });
  show("trying");
  try {
    const detail = await checks[row.dataset.check]();
    show("works", "good");
    return `works (${detail})`;
  } catch (error) {
    if (error instanceof Skipped) return show("skipped") && "not tried";
    show("fails", "bad");
    advice.textContent = error.advice ?? row.dataset.advice;
    return `FAILS (${error})`;
  }
}

form.addEventListener("click", async ({ target }) => {
  if (!target.closest("[data-start]") || form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  for (const part of form.querySelectorAll("[data-check] :is(.badge, small)")) part.textContent = "";
  const facts = [`home screen: ${matchMedia("(display-mode: standalone)").matches}`, `touch points: ${navigator.maxTouchPoints}`];
  report.value = [report.defaultValue, navigator.userAgent, facts.join(", ")].join("\n");
  report.closest("section").hidden = false;
  for (const row of form.querySelectorAll("[data-check]")) {
    const outcome = await run(row);
    report.value += `\n${row.dataset.check}: ${outcome}`;
  }
  form.removeAttribute("aria-busy");
});

// The newer way to copy needs a secure context.
document.getElementById("copy").addEventListener("click", () => {
  report.select();
  document.execCommand("copy");
});
