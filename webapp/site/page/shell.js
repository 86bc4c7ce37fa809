// Installs the app, starts its workers, and shows its pages in a frame: Python must outlive each of them.
// `words` and `explain` are those of index.html.
import { mailbox } from "./mailbox.js";
import { getFromApp, HOME } from "./relayed.js";
import * as releases from "./releases.js";
import { fileIn, saveFile } from "./save-file.js";
import { keepStill, removeStill, showStill } from "./still.js";
import { spendReserve } from "./storage.js";
import { keepTrail } from "./trail.js";

const [LAST_PAGE, RELOADED, CRASHES] = ["page", "reloaded", "crashes"].map((name) => `phase10-${name} ${HOME.pathname}`);
const CAUSES = {
  Superseded: "elsewhere",
  Crashed: "crashed",
  RangeError: "memory",
  CompileError: "old",
  SyntaxError: "old",
  QuotaExceededError: "full",
  UnknownError: "storage",
  SecurityError: "blocked",
  NotSupportedError: "blocked",
};
const IS_WEBKIT = navigator.vendor.startsWith("Apple");
const SAFARI = Number(navigator.userAgent.match(/Version\/(\d+\.\d+)/)?.[1]);
const SLOW_MS = 60_000;
const AFTER_PAINTING_MS = 200;
const [frame, message, progress, update, alarm, backup] = ["#app", "#message", "progress", "#update", "#alarm", "#backup"].map(
  (selector) => document.querySelector(selector),
);
const tabs = new BroadcastChannel(`${HOME}tabs`);
const workers = {};
// What the app's pages show depends on these: see webapp/static/alone.css.
const facts = { reader: "loading", update: false, fragile: false, tab: !matchMedia("(display-mode: standalone)").matches };
let release;
let isCatchingUp = false;

// Starting and stopping

async function start() {
  progress.hidden = false;
  release = await releases.installed();
  if (!release || !navigator.serviceWorker.controller) return install();
  sessionStorage.removeItem(RELOADED);
  message.textContent = words.starting;
  progress.removeAttribute("value");
  tabs.postMessage("mine");
  tabs.onmessage = () => stop({ name: "Superseded" });
  const slow = setTimeout(() => (removeStill(), explain("slow", "no answer after a minute")), SLOW_MS);
  await unlessItCrashes("Python", () => Promise.all([showStill(), openFirstPage()])).finally(() => clearTimeout(slow));
  document.body.className = "running";
  performance.mark("running");
  removeStill();
  frame.contentWindow.focus();
  if (IS_WEBKIT) keepTrail(frame);
  workers.python.postMessage({ shown: true });
  catchUp();
  tell({ fragile: !(await navigator.storage?.persist?.()) });
}

const register = () => navigator.serviceWorker.register("service-worker.js");

// The page itself must come from the service worker, which a first visit and a forced reload bypass.
async function install() {
  if (sessionStorage.getItem(RELOADED)) {
    sessionStorage.removeItem(RELOADED);
    throw new DOMException("the installed files are gone or unused after a reload", "SecurityError");
  }
  message.textContent = words.downloading;
  release ??= await releases.install((share) => (progress.value = share));
  // Started on a full disk, Chromium loses the service worker, and needs room to take it on again.
  await register().catch(() => spendReserve().then(register));
  await navigator.serviceWorker.ready;
  sessionStorage.setItem(RELOADED, "yes");
  location.reload();
}

// Safari reloads a page that has crashed, so count the tries that never ended.
async function unlessItCrashes(part, work) {
  const name = `${CRASHES} ${part}`;
  const crashes = Number(sessionStorage.getItem(name));
  const forget = () => sessionStorage.removeItem(name);
  addEventListener("pagehide", forget);
  try {
    if (crashes >= 2) throw new DOMException(`the page closed twice while ${part} was starting`, "Crashed");
    sessionStorage.setItem(name, crashes + 1);
    return await work();
  } finally {
    forget();
  }
}

// Before Safari 26, an iPad or iPhone crashes on Pyodide's use of wasm-gc. See parts.toml.
function pythonsName() {
  const isIos = IS_WEBKIT && navigator.maxTouchPoints > 1;
  return isIos && !(SAFARI >= 26) ? "no-wasm-gc" : "python";
}

async function openFirstPage() {
  const ends = mailbox();
  await Promise.all([startWorker("python", ends[0], pythonsName()), startWorker("tasks", ends[1], "tasks")]);
  const page = [location.hash.slice(1), sessionStorage.getItem(LAST_PAGE), "app/"].find((page) => page?.startsWith("app/"));
  if (location.hash) history.replaceState(null, "", HOME);
  frame.contentWindow.location.replace(new URL(page, HOME));
  await new Promise((resolve) => frame.addEventListener("load", () => shownPage() && resolve()));
}

function startWorker(script, mailbox, name) {
  const worker = (workers[script] = new Worker(`${script}.js`, { type: "module", name }));
  worker.postMessage({ mailbox }, [mailbox.port]);
  return new Promise((resolve, reject) => {
    let fail = reject;
    worker.onerror = ({ message = `${script}.js could not be loaded` }) => fail({ name: message.match(/\w+Error/)?.[0], message });
    worker.onmessage = ({ data: { ready, failure, storage } }) => {
      if (failure) fail(failure);
      if (storage) warn(storage);
      if (!ready) return;
      fail = stop;
      resolve();
    };
  });
}

function stop({ name = "Error", message: cause = "" }) {
  rememberPage();
  for (const worker of Object.values(workers)) worker.terminate();
  frame.remove();
  removeStill();
  alarm.hidden = true;
  const key = CAUSES[name] ?? (!release && name === "TypeError" ? "offline" : "failed");
  explain(key, `${name}: ${cause}\nRelease: ${release?.id}`);
  // An update may be the cure.
  if (key !== "elsewhere") catchUp();
}

// The reader and updates

// Fetches what is still missing, and then any newer release. Without a network, neither is a fault.
async function catchUp() {
  if (isCatchingUp || !release) return;
  isCatchingUp = true;
  try {
    if (!(await releases.installed())) {
      await releases.download(release, (file) => !releases.isReaders(file));
      await register();
    }
    // Another tab may have accepted an update.
    if ((await releases.installed()).id !== release.id) return;
    if (frame.isConnected && ["loading", "no-room"].includes(facts.reader)) await fetchReader();
    await releases.fetchUpdate(release).catch(console.info);
    tell({ update: Boolean(await releases.waiting()) });
  } catch (error) {
    console.info(error);
  } finally {
    isCatchingUp = false;
  }
}

async function fetchReader() {
  const missing = await releases.download(release, releases.isReaders).catch((error) => error);
  // The network's failures are TypeErrors, and all others the storage's.
  let reader = missing instanceof TypeError ? "loading" : "no-room";
  if (!missing) reader = await unlessItCrashes("the reader", startReader).catch(() => "failed");
  workers.python.postMessage({ reader });
  tell({ reader });
}

function startReader() {
  if (SAFARI === 16.4) return "failed"; // It computes SIMD wrongly, and would misread without a sign.
  workers.tasks.postMessage({ models: release.files.map(({ name }) => name).filter((name) => name.endsWith(".onnx")) });
  return new Promise((resolve) => workers.tasks.addEventListener("message", ({ data }) => data.reader && resolve(data.reader)));
}

function tell(news = {}) {
  Object.assign(facts, news);
  update.hidden = !facts.update;
  const { reader, ...others } = facts;
  const root = shownPage()?.documentElement;
  root?.setAttribute("data-reader", reader);
  for (const [name, holds] of Object.entries(others)) root?.classList.toggle(`has-${name}`, holds);
}

async function acceptUpdate() {
  await releases.acceptUpdate();
  location.reload();
}

// Storage that fails. This is outside the frame, whose pages may no longer load.

function warn(state) {
  // Until it is dismissed, that outranks all later news.
  if (!alarm.hidden && alarm.dataset.state === "cleared") return;
  alarm.dataset.state = state;
  alarm.querySelector("p").textContent = words.alarms[state] ?? "";
  alarm.hidden = state === "well";
  catchUp();
}

async function saveBackup() {
  const tapAgain = () => new Promise((resolve) => Object.assign(backup, { textContent: words.save, onclick: resolve }));
  await saveFile(await fileIn(await getFromApp("_/backup")), tapAgain);
  Object.assign(backup, { textContent: words.backup, onclick: saveBackup });
}

// The frame

function shownPage() {
  return frame.contentDocument?.URL.startsWith(HOME) ? frame.contentDocument : null;
}

function rememberPage() {
  const page = shownPage()?.URL.slice(HOME.href.length);
  if (page && !page.startsWith("app/_/")) sessionStorage.setItem(LAST_PAGE, page);
}

frame.addEventListener("load", () => {
  const page = shownPage();
  if (!page) return;
  document.title = page.title;
  tell();
  frame.contentWindow.focus();
  page.addEventListener("click", ({ target }) => target.closest("[data-update]") && acceptUpdate());
  const renewStill = () => setTimeout(() => page === shownPage() && keepStill(page).catch(console.info), AFTER_PAINTING_MS);
  page.addEventListener("live:refreshed", renewStill);
  renewStill();
  rememberPage();
  localStorage.setItem("phase10-language", page.documentElement.lang);
});

backup.onclick = saveBackup;
update.addEventListener("click", acceptUpdate);
document.getElementById("photos").addEventListener("click", () => frame.contentWindow.location.assign(`${HOME}app/photos`));
document.getElementById("dismiss").addEventListener("click", () => (alarm.hidden = true));
addEventListener("pagehide", rememberPage);
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("online", catchUp);
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
start().catch(stop);
