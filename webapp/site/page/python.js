// The worker that runs the app. It gives no answer until what the request changed is in the browser's storage.
import { asking } from "./mailbox.js";
import * as pixels from "./pixels.js";
import { loadPyodide } from "./python/pyodide.mjs";
import { answerEach, described, HOME, inTurn } from "./relayed.js";
import * as storage from "./storage.js";

const ROOT = decodeURI(new URL("app", HOME).pathname);
const LANGUAGES = ["Accept-Language", navigator.languages.join(",")];
const ZIP_MEMBER = 0x04034b50;
const WARM_UP_MS = 1000;
const RETRY_MS = 2000;
// Importing leaves no garbage worth looking for. Records enter one by one, since Python's memory never shrinks.
const OPENER = `
import gc, importlib
importlib.invalidate_caches()
gc.disable()
from webapp.site.gateway import Gateway
gc.freeze()
gc.enable()
lambda root, records: Gateway("/data", root, ((name, content.to_bytes()) for name, content in records))`;
let pyodide;
let openGateway;
let gateway;
let lastFailure;
let readerState = "loading";

const bundle = async (name) => (await fetch(new URL(`python/${name}.zip`, HOME))).arrayBuffer();

async function start(mailbox) {
  let bundles;
  [pyodide, , ...bundles] = await Promise.all([startPyodide(), storage.load(), bundle("libraries"), bundle("app")]);
  const packages = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of bundles) unpack(archive, pyodide.FS, packages);
  pyodide.registerJsModule("phase10_page", { ask: asking(mailbox), ...pixels });
  openGateway = pyodide.runPython(OPENER);
  open();
  answerEach("app", respond);
  storage.news.addEventListener("closed", () => setTimeout(inTurn, RETRY_MS, reconnect));
  storage.news.addEventListener("cleared", () => postMessage({ storage: "cleared" }));
}

// Pyodide only warns of a module that it cannot start, and then never answers.
function startPyodide() {
  const { warn } = console;
  return new Promise((resolve, reject) => {
    console.warn = (cause, ...rest) => (cause instanceof Error ? reject(cause) : warn(cause, ...rest));
    loadPyodide().then(resolve, reject);
  }).finally(() => (console.warn = warn));
}

// The bundles are not compressed. Python's zipfile would take a fifth of the start.
function unpack(archive, files, folder) {
  const fields = new DataView(archive);
  for (let at = 0; fields.getUint32(at, true) === ZIP_MEMBER; ) {
    const [size, nameSize, extraSize] = [fields.getUint32(at + 18, true), fields.getUint16(at + 26, true), fields.getUint16(at + 28, true)];
    const path = `${folder}/${new TextDecoder().decode(new Uint8Array(archive, at + 30, nameSize))}`;
    at += 30 + nameSize + extraSize + size;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, new Uint8Array(archive, at - size, size));
  }
}

function open() {
  gateway?.close();
  gateway?.destroy();
  gateway = openGateway(ROOT, [...storage.records]);
  storage.hold(taken(gateway.changes()));
}

// Python gets its own kinds of values, and lets go of them afterwards.
function call(method, values) {
  const converted = values.map((value) => pyodide.toPy(value));
  try {
    return method(...converted);
  } finally {
    for (const value of converted) value?.destroy?.();
  }
}

function taken(proxy) {
  const value = proxy.toJs({ dict_converter: Array.from });
  proxy.destroy();
  return value;
}

function answer({ method, url, headers: sent, body: content }, unsaved = "") {
  const asked = [LANGUAGES, ["Reader-State", readerState], ...sent.filter(([name]) => name !== "accept-language")];
  const [status, headers, body] = taken(call(gateway.answer, [method, url, asked, content, unsaved]));
  return { status, headers, body };
}

async function respond(request) {
  const response = answer(request);
  const changes = taken(gateway.changes());
  const failure = changes.length && (await keep(changes));
  if (!failure) return response;
  // A page that only tidies up on its way still shows.
  if (request.method === "GET") {
    storage.hold(changes);
    return response;
  }
  // Back to what was acknowledged, so that no page shows what a restart would lose.
  open();
  return answer(request, failure);
}

// Resolves to what stood in the way, if anything did.
async function keep(changes) {
  const error = await storage.save(changes).catch((error) => error ?? new Error("aborted"));
  if (error?.name === "Superseded") throw error;
  const failure = error && (/quota|space|full/i.test(`${error.name} ${error.message}`) ? "full" : "failing");
  if (error) console.info(String(error));
  if (failure !== lastFailure || (failure && changes.length)) postMessage({ storage: failure ?? "well" });
  return (lastFailure = failure);
}

// A browser that is still clearing the storage refuses to open it.
async function reconnect() {
  if (await keep([])) setTimeout(inTurn, RETRY_MS, reconnect);
}

// What can wait until the first page shows.
function settleIn() {
  inTurn(async () => (await keep([])) || void storage.fillReserve().catch(console.info));
  setTimeout(inTurn, WARM_UP_MS, () => gateway.load_referee());
}

onmessage = ({ data: { mailbox, shown, reader } }) => {
  if (mailbox) start(mailbox).then(() => postMessage({ ready: true }), (error) => postMessage({ failure: described(error) }));
  if (shown) settleIn();
  if (reader) readerState = reader;
  if (reader === "ready") setTimeout(inTurn, WARM_UP_MS, () => gateway.load_reader());
};
