// A still of the scoreboard or the home page, which shows while Python starts.
import { HOME } from "./relayed.js";

const CACHE = `phase10-still ${HOME.pathname}`;
const STILL = new URL("still.html", HOME);
const PASSING = "script, dialog, video, .banners, #round-sheet, main > [role=status]";

export async function showStill() {
  if (!(await caches.match(STILL))) return;
  const still = Object.assign(document.createElement("iframe"), { id: "still", src: STILL, inert: true });
  still.sandbox = "allow-same-origin";
  still.onload = () => performance.mark("still");
  document.body.append(still);
}

export const removeStill = () => document.getElementById("still")?.remove();

// Any other page drops the still: it may be the one that deletes the game.
export async function keepStill(page) {
  const cache = await caches.open(CACHE);
  await cache.delete(STILL);
  if (!page.getElementById("upkeep")) return;
  const copy = page.documentElement.cloneNode(true);
  for (const part of copy.querySelectorAll(PASSING)) part.remove();
  await cache.put(STILL, new Response(`<!doctype html>${copy.outerHTML}`, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}
