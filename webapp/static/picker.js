// Choose one card: a likely one, or any by its colour and number.
import { element } from "./ask.js";

const NUMBER_CARD = /^([A-Z]?)(\d+)$/;
const inkOf = (card) => card?.match(NUMBER_CARD)?.[1];
const dialog = document.getElementById("picker");
const names = JSON.parse(dialog.dataset.names);
const inks = [...dialog.querySelectorAll("[data-ink]")];
export const specials = dialog.dataset.specials.split(" ");
let ink = inks[0].dataset.ink;
let marked = null;

export function cardName(card) {
  return names[card];
}

export function cardElement(card, size = "") {
  const [, letter, number] = card.match(NUMBER_CARD) ?? [card, card, ""];
  const face = element("span", { className: `card ink-${letter || "none"} ${size}` }, element("b", {}, names[number] ?? ""));
  face.dataset.card = card;
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", names[card]);
  return face;
}

function faceButton(card) {
  const button = element("button", { className: "face", value: card }, cardElement(card));
  // Our drawings of jokers and action cards look nothing like the printed ones.
  if (specials.length > 2 && specials.includes(card)) button.append(element("small", { ariaHidden: true }, names[card]));
  button.setAttribute("aria-current", card === marked);
  return button;
}

function showInk(chosen) {
  ink = chosen;
  for (const button of inks) button.setAttribute("aria-pressed", button.dataset.ink === ink);
  const numbers = Object.keys(names).filter((card) => inkOf(card) === ink);
  numbers.sort((a, b) => a.slice(1) - b.slice(1));
  dialog.querySelector(".faces").replaceChildren(...[...numbers, ...specials].map(faceButton));
}

for (const button of inks) button.addEventListener("click", () => showInk(button.dataset.ink));

// Resolves to a card, to "" for "remove it", or to null.
export function pickCard({ current = null, alternatives = [], removable = false } = {}) {
  marked = current;
  showInk(inks.find((button) => inkOf(current) === button.dataset.ink)?.dataset.ink ?? ink);
  dialog.querySelector(".likely").replaceChildren(...alternatives.filter(Boolean).map(faceButton));
  dialog.querySelector("[value=remove]").hidden = !removable;
  dialog.returnValue = "cancel";
  dialog.showModal();
  return new Promise((resolve) => {
    const answer = ({ returnValue: card }) => (card in names ? card : card === "remove" ? "" : null);
    dialog.addEventListener("close", () => resolve(answer(dialog)), { once: true });
  });
}
