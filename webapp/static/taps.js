// The second half of a double tap does nothing where it would count twice, or hit what the first has put there.
// It is told by time and place: `event.detail` stays 1 on iOS.

const DOUBLE_TAP_MS = 350;
const SAME_PLACE_PX = 20;
const BUSY_MS = 60_000;
const ONE_AT_A_TIME = "form[method=post] button:not([type=button]), [data-single-taps] :is(button:not([data-digit]), polygon)";
let first = null;

function repeats(tap) {
  if (!first || tap.timeStamp - first.timeStamp > DOUBLE_TAP_MS) return false;
  return Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY) < SAME_PLACE_PX;
}

addEventListener(
  "click",
  (tap) => {
    // A keyboard's click has no place.
    if (!tap.detail) return;
    if (repeats(tap)) {
      tap.preventDefault();
      tap.stopPropagation();
    } else first = tap.target.closest(ONE_AT_A_TIME) && tap;
  },
  { capture: true },
);

// A form that the browser sends itself is busy until its answer replaces the page, or the user has given up on that.
// Those of the outbox are busy until it has its answer.
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (form.getAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  setTimeout(() => form.removeAttribute("aria-busy"), BUSY_MS);
});
