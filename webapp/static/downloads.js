// Download links, where a browser cannot follow them: in the site they would pass the service worker by.
import { ask } from "./ask.js";
import { refresh, request } from "./live.js";
import { fileIn, mustShare, saveFile } from "./save-file.js";

const BACKUP_SAVED = new URL("../backup/saved", import.meta.url);
const words = document.getElementById("ask").dataset;
const offer = (message, label) => ask({ message, choices: [{ label, primary: true }] });

export const save = (file) => saveFile(file, () => offer(words.fileReady, words.save));

async function download(url) {
  const response = await fetch(url);
  if (!response.ok) return location.assign(url);
  const outcome = await save(await fileIn(response));
  const mark = response.headers.get("Backup-Mark");
  if (!mark || outcome === "cancelled" || (outcome === "offered" && !(await offer(words.isSaved, words.yes)))) return;
  await request(BACKUP_SAVED, { method: "POST", headers: { Accept: "application/json" }, body: new URLSearchParams({ mark }) });
  refresh();
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[download]");
  if (!link?.href.startsWith("http") || !(mustShare() || navigator.serviceWorker?.controller)) return;
  event.preventDefault();
  if (link.hasAttribute("aria-busy")) return;
  link.setAttribute("aria-busy", "true");
  await download(link.href).catch((error) => ask({ message: words.notSaved, details: [String(error)] }));
  link.removeAttribute("aria-busy");
});
