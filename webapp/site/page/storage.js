// The data folder's records, in IndexedDB and in memory: a full device may refuse even to read, or clear the storage.
import { HOME } from "./relayed.js";

const ME = crypto.randomUUID();
// Space that is held back, since IndexedDB needs some even to open or to delete. A cache gives it up at once.
const RESERVE = `phase10-reserve ${HOME.pathname}`;
const RESERVE_BYTES = 4 << 20;

export const records = new Map();
// Tells of "closed" when the browser hangs up, and of "cleared" when what was stored has gone.
export const news = new EventTarget();
// The names under which IndexedDB may hold something else than `records`.
const behind = new Set();
let database;
let lastRevision;
let saves = 0;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function connect() {
  const opening = indexedDB.open(`phase10 ${HOME.pathname}`, 1);
  opening.onupgradeneeded = () => ["records", "owner"].forEach((name) => opening.result.createObjectStore(name));
  return Object.assign(await result(opening), { onclose: () => news.dispatchEvent(new Event("closed")) });
}

async function attempt(mode, work) {
  const open = (database ??= await connect()).transaction(["records", "owner"], mode, { durability: "strict" });
  const committed = new Promise((resolve, reject) => {
    open.oncomplete = resolve;
    open.onabort = () => reject(open.error);
  });
  const working = work(open.objectStore("records"), open.objectStore("owner")).catch((error) => {
    // Half of a change must never be committed.
    if (!open.error) open.abort();
    throw error;
  });
  return (await Promise.all([working, committed]))[0];
}

// Tries again on a new connection, since iOS drops that of an app in the background.
async function transaction(mode, work, mayUseReserve) {
  try {
    return await attempt(mode, work);
  } catch (error) {
    if (error.name === "Superseded") throw error;
    database?.close();
    database = null;
    if (mayUseReserve) await spendReserve();
    return attempt(mode, work);
  }
}

const reserve = () => caches.open(RESERVE);
export const spendReserve = () => reserve().then((cache) => cache.delete("reserve")).catch(console.info);

export async function fillReserve() {
  const cache = await reserve();
  if (await cache.match("reserve")) return;
  // Some disks would store zeros in no space.
  const pieces = Array.from({ length: RESERVE_BYTES >> 16 }, () => crypto.getRandomValues(new Uint8Array(1 << 16)));
  await cache.put("reserve", new Response(await new Blob(pieces).arrayBuffer()));
}

export async function load() {
  const read = (stored, owner) => Promise.all([stored.getAllKeys(), stored.getAll(), owner.get("tab")].map(result));
  const [names, contents, revision] = await transaction("readonly", read, true);
  names.forEach((name, place) => records.set(name, contents[place]));
  lastRevision = revision;
}

// Counts at once, and is stored by the next `save` that succeeds. A record without content is deleted.
export function hold(changes) {
  for (const [name, content] of changes) {
    content ? records.set(name, content) : records.delete(name);
    behind.add(name);
  }
}

// All of it or nothing, and never over what another tab has stored since.
export async function save(changes) {
  const changed = new Map(changes);
  const revision = `${ME} ${++saves}`;
  async function write(stored, owner) {
    const found = await result(owner.get("tab"));
    if (found && found !== lastRevision && !found.startsWith(ME)) throw new DOMException("another tab owns the data", "Superseded");
    if (lastRevision && !found) {
      hold(records);
      news.dispatchEvent(new Event("cleared"));
    }
    for (const name of behind) {
      const content = (changed.has(name) ? changed : records).get(name);
      content ? stored.put(content, name) : stored.delete(name);
    }
    owner.put(revision, "tab");
  }
  for (const name of changed.keys()) behind.add(name);
  await transaction("readwrite", write, changes.some(([name, content]) => !content && name.startsWith("photos/")));
  hold(changes);
  behind.clear();
  lastRevision = revision;
}
