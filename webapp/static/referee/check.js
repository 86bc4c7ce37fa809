// Keeps all that is drawn in the address, a word for each card's place, and lets the server judge it.
import { refresh } from "../live.js";
import { send } from "../outbox.js";
import { PHOTOS } from "../photo.js";
import { pickCard } from "../picker.js";

const AS_READ = "_";
const LEFT_OUT = "-";
const PATIENCE_MS = 500;
const DOUBLE_TAP_MS = 400;
const page = document.querySelector(".check");
const query = (search = location.search) => new URLSearchParams(search);
const rows = Object.fromEntries(["cards", "add"].map((row) => [row, query().get(row)?.split(" ").filter(Boolean) ?? []]));
while (rows.cards.length < Number(page.dataset.read)) rows.cards.push(AS_READ);

function addressWith(fields) {
  const address = new URL(location.href);
  for (const [name, value] of fields) if (value !== null) address.searchParams.set(name, value);
  return address;
}

const remember = (fields) => history.replaceState(null, "", addressWith(Object.entries(fields)));
const isJudged = () => `${query(document.getElementById("verdict").dataset.asked)}` === `${query()}`;

// Asks until the verdict on the screen is about what is drawn now.
async function show(changes) {
  remember(changes);
  if (page.dataset.verdict) return;
  page.dataset.verdict = "due";
  const late = setTimeout(() => (page.dataset.verdict = "late"), PATIENCE_MS);
  do {
    const asked = location.href;
    await refresh();
    if (!isJudged() && asked === location.href) await new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  } while (!isJudged());
  clearTimeout(late);
  delete page.dataset.verdict;
}

// The reader learns it at once, so that the next photo gains by it.
function name(row, place, card) {
  rows[row][place] = card || LEFT_OUT;
  if (Number(place) < Number(page.dataset.read)) send(`${PHOTOS}/${page.dataset.photoId}/places/${place}`, { card });
}

// A tap brings the picker or the next question under the finger, where a second tap would teach something wrong.
function ignoreSecondTap() {
  const { style } = document.querySelector("main");
  style.pointerEvents = "none";
  setTimeout(() => (style.pointerEvents = ""), DOUBLE_TAP_MS);
}

async function change(row, { change: place, current, choices }) {
  ignoreSecondTap();
  const card = await pickCard({ current, alternatives: choices.split(" "), removable: true });
  if (card !== null) name(row, place, card);
}

// A card that is left out keeps its correction, for when it is brought back.
function say(said, place, word) {
  said[place] = word === LEFT_OUT ? LEFT_OUT + said[place].replace(/^[-_]/, "") : word;
}

function withInk(key) {
  const ink = page.querySelector("[name=ink]:checked")?.value ?? "";
  return /^\d/.test(key) ? ink + key : key;
}

page.addEventListener("click", async ({ target }) => {
  const data = target.closest("button")?.dataset ?? {};
  const row = data.row ?? query().get("into") ?? "cards";
  const said = rows[row];
  if ("key" in data) said.push(withInk(data.key));
  else if ("erase" in data) while (said.pop()?.startsWith(LEFT_OUT));
  else if ("say" in data) for (const place of data.places.split(" ")) say(said, place, data.say);
  else if ("name" in data) name(row, data.place, data.name);
  else if ("change" in data) await change(row, data);
  else if ("add" in data) said.push((await pickCard()) || LEFT_OUT);
  else return;
  if (target.closest(".doubt")) ignoreSecondTap();
  show({ [row]: said.join(" ") });
});

page.addEventListener("change", ({ target }) => {
  if (target.matches("[data-asks]")) show({ [target.name]: target.value });
  else if (target.matches("[data-at-once] select")) location.assign(addressWith(new FormData(target.form)));
});

// The check stays with the game and the round that it was opened in.
remember(JSON.parse(page.dataset.about));
