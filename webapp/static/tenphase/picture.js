// Turns the drawing of a game into a PNG, which every gallery and messenger takes.
import { element } from "../ask.js";
import { request } from "../live.js";
import { mustShare } from "../save-file.js";

const dialog = document.getElementById("picture");
const [failure, preview, ways, save, share] = [".note", "img", ".even", "[download]", "[data-share]"].map((part) => dialog.querySelector(part));

async function painted() {
  const drawing = await (await request(dialog.dataset.source)).text();
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(drawing)}` });
  await image.decode();
  const canvas = element("canvas", { width: image.naturalWidth, height: image.naturalHeight });
  canvas.getContext("2d").drawImage(image, 0, 0);
  return new File([await new Promise((resolve) => canvas.toBlob(resolve))], save.download, { type: "image/png" });
}

document.addEventListener("click", async ({ target }) => {
  if (!target.closest("[data-open=picture]")) return;
  failure.hidden = preview.hidden = ways.hidden = true;
  const file = await painted().catch(() => null);
  failure.hidden = Boolean(file);
  if (!file) return;
  URL.revokeObjectURL(save.href);
  preview.src = save.href = URL.createObjectURL(file);
  preview.hidden = ways.hidden = false;
  share.hidden = !navigator.canShare?.({ files: [file] });
  save.hidden = mustShare();
  // Closing the share sheet rejects, too.
  share.onclick = () => navigator.share({ files: [file] }).catch(() => {});
});
