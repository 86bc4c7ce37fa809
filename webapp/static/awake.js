// Keeps the screen on. Plain HTTP has no wake lock, but browsers also stay awake while a video plays,
// so on the shared tablet an invisible one fills the page: 20 s of black with a silent sound track.

// WebKit counts only a file that is neither muted nor looped. It starts that, and grants a lock, only after a tap.
const NEEDS_TAP = navigator.vendor.startsWith("Apple");
const REWIND_AT_S = 10;
let lock = null;
let video = null;

// Resolves to the way that holds.
export async function holdScreen() {
  // From the home screen, iOS before 18.4 grants a lock that has no effect, and does not say which iOS it is.
  const playing = (!navigator.wakeLock || navigator.standalone) && (video ??= blankVideo()).play();
  const locking = navigator.wakeLock && (async () => (lock = lock?.released === false ? lock : await navigator.wakeLock.request("screen")))();
  await Promise.all([playing, locking]);
  return [playing && "video", locking && "wake lock"].filter(Boolean).join(" and ");
}

export function stayAwake() {
  const askForTap = (needed) => document.getElementById("sleepy")?.toggleAttribute("hidden", !needed);
  const held = () => askForTap(false);
  const refused = ({ name }) => askForTap(NEEDS_TAP && name === "NotAllowedError");
  const renew = () => document.hidden || holdScreen().then(held, refused);
  document.addEventListener("visibilitychange", renew);
  // On the body, since iOS sends no click for a tap that only the document listens to.
  document.body.addEventListener("click", renew);
  renew();
}

function blankVideo() {
  const blank = Object.assign(document.createElement("video"), { className: "awake", muted: !NEEDS_TAP, playsInline: true });
  for (const format of ["mp4", "webm"]) {
    const src = new URL(`awake.${format}`, import.meta.url);
    blank.append(Object.assign(document.createElement("source"), { src, type: `video/${format}` }));
  }
  blank.setAttribute("aria-hidden", "true");
  blank.addEventListener("timeupdate", () => blank.currentTime > REWIND_AT_S && (blank.currentTime = 0));
  // Lets the family's music play on.
  if (navigator.audioSession?.type === "auto") navigator.audioSession.type = "ambient";
  document.body.append(blank);
  return blank;
}
