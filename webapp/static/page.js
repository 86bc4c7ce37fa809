// What every page does.
import "./outbox.js";
import "./live.js";
import "./downloads.js";
import "./photo.js";
import "./names.js";
import "./rematch.js";
import "./taps.js";

document.addEventListener("click", (event) => {
  const opener = event.target.closest("[data-open]");
  if (opener) document.getElementById(opener.dataset.open).showModal();
  if (event.target.closest("[data-back]") && history.length > 1) {
    event.preventDefault();
    history.back();
  }
  if (event.target.matches("dialog:not(#ask, #upload)") && outside(event)) event.target.close();
});

function outside({ target, clientX, clientY }) {
  const box = target.getBoundingClientRect();
  return clientX < box.left || clientX > box.right || clientY < box.top || clientY > box.bottom;
}

// The address holds what has been tapped or typed since the page was drawn.
document.getElementById("device-settings").addEventListener("submit", ({ target: { elements } }) => {
  if (elements.next.value) elements.next.value = location.pathname + location.search + location.hash;
});

document.addEventListener("DOMContentLoaded", () => (document.body.dataset.loaded = ""));
document.querySelector("dialog[data-ask]")?.showModal();
