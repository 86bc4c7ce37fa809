// Sends a photo, with progress. A hand is shrunk first; a table needs every pixel.
import { ask, element } from "./ask.js";

export const PHOTOS = new URL("../photos", import.meta.url).pathname;
const LONGEST = 2000;

// The file itself where it is small enough, or where this browser cannot decode it but the server may.
async function shrink(file) {
  const url = URL.createObjectURL(file);
  try {
    const image = Object.assign(new Image(), { src: url });
    await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
    const scale = LONGEST / Math.max(image.naturalWidth, image.naturalHeight);
    if (scale >= 1) return file;
    const [width, height] = [image.naturalWidth, image.naturalHeight].map((side) => Math.round(side * scale));
    const canvas = element("canvas", { width, height });
    const context = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff", imageSmoothingQuality: "high" });
    context.fillRect(0, 0, width, height);
    context.drawImage(image, 0, 0, width, height);
    return (await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9))) ?? file;
  } catch {
    return file;
  } finally {
    URL.revokeObjectURL(url);
  }
}

function progressDialog(words) {
  const title = element("h2", { textContent: words.sending });
  const bar = element("progress", { value: 0 });
  const cancel = element("button", { className: "button quiet", textContent: words.cancel });
  const dialog = element("dialog", { id: "upload" }, element("form", { method: "dialog", className: "stack" }, title, bar, cancel));
  dialog.setAttribute("aria-label", words.sending);
  document.body.append(dialog);
  dialog.showModal();
  return { dialog, title, bar };
}

// Resolves to the server's answer, to {failed} if there was none, or to null if the user gave up.
async function upload(file, { photo: kind, game }, words) {
  const { dialog, title, bar } = progressDialog(words);
  // Where a service worker takes the request, iOS 26.5 posts a picked file empty, but not a copy in memory.
  const copy = file.size > words.mostBytes ? file : await file.arrayBuffer().then((data) => new Blob([data], { type: file.type }), () => file);
  const picture = kind === "table" ? copy : await shrink(copy);
  const body = new FormData();
  body.set("kind", kind);
  body.set("game", game);
  body.set("photo", picture, "photo");
  const answer = await new Promise((resolve) => {
    if (!dialog.open) return resolve(null);
    if (picture.size > words.mostBytes) return resolve({ message: words.tooLarge });
    const post = Object.assign(new XMLHttpRequest(), { responseType: "json", timeout: 180_000 });
    post.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / total);
    post.upload.onload = () => {
      title.textContent = words.reading;
      bar.removeAttribute("value");
    };
    post.onabort = () => resolve(null);
    post.onloadend = () => resolve(post.response ?? { failed: true });
    dialog.onclose = () => post.abort();
    post.open("POST", PHOTOS);
    post.setRequestHeader("Accept", "application/json");
    post.send(body);
  });
  dialog.remove();
  return answer;
}

async function sendPhoto(file, options) {
  const words = JSON.parse(options.words);
  const answer = await upload(file, options, words);
  if (answer?.id && /^(#|$)/.test(options.next)) {
    // The page stays, and takes the photo itself.
    document.dispatchEvent(new CustomEvent("photo:read", { detail: { id: answer.id, kind: options.photo, next: options.next } }));
  } else if (answer?.id) {
    const next = new URL(options.next, location.href);
    next.searchParams.append("photo", answer.id);
    location.assign(next);
  } else if (answer?.failed) {
    if (await ask({ message: words.failed, choices: [{ label: words.again, primary: true }] })) await sendPhoto(file, options);
  } else if (answer) {
    await ask(answer);
  }
}

async function chosen({ target: input }, options = input.dataset) {
  const [file] = input.files;
  if (file) await sendPhoto(file, options);
  input.value = "";
}

// While the camera is open a live refresh may take the input out of the page, or point it at another round.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("input[data-photo]")) return;
  const options = { ...target.dataset };
  target.onchange = (event) => chosen(event, options);
});
document.addEventListener("change", (event) => {
  if (event.target.matches("input[data-photo]") && !event.target.onchange) chosen(event);
});
