// The live camera. It sends one frame at a time, tags what the server sees, and hands on the photo of each hand.
import { element } from "./ask.js";
import { keep, kept } from "./kept.js";
import { request } from "./live.js";
import { cardElement } from "./picker.js";

const LONGEST = 1280;
const FRAME_MS = 80;
const RETRY_MS = 1000;
const DROPPED = 204;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// `shown` gets the id of a stored photo, and no frame is sent until it is done. `seen` gets each answer.
export function viewfinder(box, { shown, seen = () => {} }) {
  const words = JSON.parse(box.dataset.words);
  const [lens, video, tags, need] = [".lens", "video", ".tags", ".need"].map((part) => box.querySelector(part));
  const canvas = element("canvas");
  const facing = () => kept("camera") ?? box.dataset.facing;
  let isOpen = false;
  let running = null;
  let hasNewLessons = false;

  async function start() {
    stop();
    if (!isOpen || document.hidden) return;
    if (!navigator.mediaDevices) return offerHttps();
    const { signal } = (running = new AbortController());
    const whenStopped = (undo) => (signal.aborted ? undo() : signal.addEventListener("abort", undo));
    showOff(null);
    show({ need: "starting" });
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: facing(), width: LONGEST } });
      const [track] = stream.getVideoTracks();
      whenStopped(() => track.stop());
      if (signal.aborted) return;
      track.addEventListener("ended", () => fail("missing"), { signal });
      // A laptop's camera does not say that it faces the user.
      lens.classList.toggle("mirrored", (track.getSettings().facingMode || facing()) === "user");
      video.srcObject = stream;
      await video.play();
    } catch ({ name }) {
      return signal.aborted || fail(name === "NotAllowedError" ? "refused" : "missing");
    }
    navigator.wakeLock?.request("screen").then((lock) => whenStopped(() => lock.release()), () => {});
    watch(signal);
  }

  function stop() {
    running?.abort();
    video.srcObject = null;
    show({});
  }

  function fail(why) {
    stop();
    showOff("failed").querySelector("p").textContent = words[why];
  }

  function offerHttps() {
    const link = showOff("insecure").querySelector("a");
    if (!link) return;
    link.search = new URLSearchParams({ next: location.pathname + location.search + location.hash });
    if ("atOnce" in link.dataset) location.replace(`${link.href}&at-once=1`);
  }

  function showOff(why) {
    lens.hidden = Boolean(why);
    for (const panel of box.querySelectorAll("[data-off]")) panel.hidden = panel.dataset.off !== why;
    return box.querySelector("[data-off]:not([hidden])");
  }

  async function watch(signal) {
    const newTracker = () => new URL(box.dataset.frames.replace("NAME", crypto.randomUUID()), location.href);
    let url = newTracker();
    let lastPhoto = null;
    while (!signal.aborted) {
      const beat = pause(FRAME_MS);
      url.searchParams.set("at", Math.round(performance.now()));
      const answer = await post(url, await frame());
      if (signal.aborted) return;
      const handing = answer?.photo && answer.photo !== lastPhoto && shown((lastPhoto = answer.photo));
      if (answer) show(answer);
      await handing;
      // A tracker knows the lessons that there were when it began. Between two hands it has nothing to lose.
      if (hasNewLessons && answer?.need === "cards") [url, hasNewLessons] = [newTracker(), false];
      // After a drop off the beat, or the same device would lose every time.
      await (!answer ? pause(Math.random() * FRAME_MS) : answer.message ? pause(RETRY_MS) : beat);
    }
  }

  function frame() {
    const scale = Math.min(1, LONGEST / Math.max(video.videoWidth, video.videoHeight));
    Object.assign(canvas, { width: video.videoWidth * scale, height: video.videoHeight * scale });
    canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
    return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.85));
  }

  async function post(url, body) {
    if (!body) return null;
    try {
      const response = await request(url, { method: "POST", headers: { Accept: "application/json" }, body });
      return response.status === DROPPED ? null : await response.json();
    } catch {
      return { message: words.offline };
    }
  }

  function show({ tags: cards = [], need: needed, message }) {
    const text = message ?? words[needed] ?? "";
    if (need.textContent !== text) need.textContent = text;
    tags.replaceChildren(...cards.map(tag));
    seen(cards, needed);
  }

  box.querySelector("[data-flip]").addEventListener("click", () => {
    keep("camera", facing() === "user" ? "environment" : "user");
    start();
  });
  box.querySelector("[data-retry]").addEventListener("click", start);
  video.addEventListener("resize", () => video.videoHeight && lens.style.setProperty("--shape", video.videoWidth / video.videoHeight));
  document.addEventListener("visibilitychange", start);
  addEventListener("pagehide", stop);

  return {
    setOpen(open) {
      if (open === isOpen) return;
      isOpen = open;
      start();
    },
    relearn: () => (hasNewLessons = true),
  };
}

function tag({ card, doubt, index: [x, y] }) {
  const face = card ? cardElement(card) : element("span", { className: "card unknown" }, element("b", {}, "?"));
  const mark = element("span", { className: `mark ${doubt ? "unsure" : ""}` }, face);
  mark.style.cssText = `--x: ${x * 100}%; top: ${y * 100}%`;
  return mark;
}

const dialog = document.getElementById("scanning");
if (dialog) {
  let next = null;
  const shown = (photo) => {
    dialog.close();
    next.searchParams.set("photo", photo);
    location.assign(next);
  };
  const { setOpen } = viewfinder(dialog.querySelector(".viewfinder"), { shown });
  dialog.addEventListener("close", () => setOpen(false));
  document.addEventListener("click", ({ target }) => {
    const opener = target.closest("[data-scan]");
    if (!opener) return;
    next = new URL(opener.dataset.scan, location.href);
    dialog.showModal();
    setOpen(true);
  });
}
