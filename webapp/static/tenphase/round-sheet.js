// The round sheet. This device keeps the draft, and the actions that the server has yet to work into it.
// The address says which round is open: #round=7 to enter it, #fix=7 to correct it.
import { ask } from "../ask.js";
import { allowSound, beep, overrideSilentMode } from "../beep.js";
import { draft, draftIds } from "../draft.js";
import { keep, kept } from "../kept.js";
import { afterTap, morph, request } from "../live.js";
import { send } from "../outbox.js";
import { pickCard } from "../picker.js";
import { viewfinder } from "../viewfinder.js";

const RETRY_MS = 1000;
const FLASH_MS = 1200;
const MOST_DIGITS = 3;
const sheet = document.getElementById("round-sheet");
const part = (name) => document.getElementById(`sheet-${name}`);
const turnRow = () => sheet.querySelector("[data-row][aria-current=true]");
const isSaving = () => sheet.hasAttribute("aria-busy");
const isReading = (action) => ["show", "table"].includes(action.do);
const prefix = `round:${sheet.dataset.game}:`;
const lens = sheet.querySelector(".viewfinder");
const camera = lens && viewfinder(lens, { shown, seen });
let open = null;
let updating = null;
let isStale = false;
let cameFromBoard = false;

// The draft

function load(number) {
  const saved = draft(prefix + number);
  const state = saved.value ?? { draft: "{}", actions: [], unsaved: false };
  return { number, state, store: () => saved.save(state) };
}

const fields = ({ state }) => ({ draft: state.draft, actions: JSON.stringify(state.actions) });

function act(action) {
  if (!open || isSaving()) return;
  open.state.actions.push(action);
  open.state.unsaved = true;
  open.store();
  return update();
}

async function exchange(round) {
  const body = new URLSearchParams({ ...fields(round), fix: round.fix ? "1" : "", claims: document.body.dataset.claims });
  const url = sheet.dataset.url.replace(/0\/draft$/, `${round.number}/draft`);
  try {
    const response = await request(url, { method: "POST", headers: { Accept: "application/json" }, body });
    return { status: response.status, ...(await response.json()) };
  } catch {
    return { status: 0 };
  }
}

function update() {
  isStale = true;
  return (updating ??= (async () => {
    await null; // Actions of one tap go together.
    while (isStale && open) {
      isStale = false;
      await catchUp(open);
    }
    updating = null;
  })());
}

// The draft changes only along with the screen, so that nothing is saved that was not on it.
async function catchUp(round) {
  const { state } = round;
  const sent = [...state.actions];
  const answer = await exchange(round);
  await afterTap();
  if (round !== open || isSaving() || state.actions.length !== sent.length) return;
  if (answer.status === 200) {
    Object.assign(state, { draft: answer.draft, actions: [], unsaved: answer.unsaved });
    round.store();
    if (answer.closed && !answer.unsaved && !round.fix) return leave();
    paint(answer.html);
    if (sent.some((action) => action.do === "show")) announce();
  } else if (answer.status === 404) {
    leave();
  } else if ([400, 409, 413, 507].includes(answer.status)) {
    // What the server cannot take would stand in the way of all that follows.
    if (!sent.length && [400, 413].includes(answer.status)) state.draft = "{}";
    state.actions = [];
    round.store();
    await ask(answer);
    if (sent.length) isStale = true;
    else leave();
  } else {
    isStale = true;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

function paint(html) {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const wanted = () => turnRow() ?? sheet.querySelector(".hand:has(.question, .objection)") ?? [...sheet.querySelectorAll(".hand.unsaved")].at(-1);
  const before = wanted()?.outerHTML;
  for (const one of [...fresh.children]) morph(document.getElementById(one.id), one);
  if (sheet.hidden) {
    sheet.hidden = false;
    part("title").focus();
    part("rows").querySelector("[aria-current=page]")?.scrollIntoView({ block: "nearest", inline: "center" });
  }
  if (wanted()?.outerHTML !== before) wanted()?.scrollIntoView({ block: "nearest" });
}

async function save({ save: url, label }) {
  const round = open;
  if (isSaving()) return;
  round.state.actions = round.state.actions.filter((action) => !isReading(action));
  let isOver = round.fix || !("shared" in document.body.dataset);
  const accepted = ({ closed }) => {
    isOver ||= closed;
    round.state.actions.push({ do: "saved" });
    round.state.unsaved = false;
    round.store();
  };
  sheet.setAttribute("aria-busy", "true");
  const isSaved = await send(url, fields(round), { label, accepted });
  sheet.removeAttribute("aria-busy");
  if (isSaved && round === open && isOver) leave();
  else update();
}

// Opening and leaving

async function follow() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const fix = wanted.has("fix");
  const number = Number(wanted.get(fix ? "fix" : "round"));
  if (!number) {
    close();
    // The scoreboard has followed the game out of sight.
    return document.dispatchEvent(new Event("live:refreshed"));
  }
  document.getElementById("menu").close();
  const player = wanted.get("player");
  if (open?.number !== number || open.fix !== fix) open = { ...load(number), fix };
  const remembered = fix || (player && kept("input") === "table") ? null : kept("input");
  use(wanted.get("input") ?? remembered, !wanted.has("input"));
  await update();
  const row = sheet.querySelector(`[data-row="${Number(player)}"]`);
  if (row && !row.matches(".open")) await act({ do: "pick", ...about(row) });
}

function close() {
  open = null;
  camera?.setOpen(false);
  overrideSilentMode(false);
  sheet.hidden = true;
  part("save").className = "";
}

function leave() {
  close();
  if (cameFromBoard) history.back();
  else {
    history.replaceState(null, "", location.pathname + location.search);
    follow();
  }
  cameFromBoard = false;
}

function use(wanted, isDefault = false) {
  const buttons = [...sheet.querySelectorAll("[data-use]")];
  const input = buttons.some((button) => button.dataset.use === wanted) ? wanted : "keys";
  for (const button of buttons) button.setAttribute("aria-pressed", button.dataset.use === input);
  sheet.dataset.using = input;
  if (!isDefault && !open.fix && (input !== "camera" || navigator.mediaDevices)) keep("input", input);
  // A reload, and the move to HTTPS, come back to this input.
  history.replaceState(null, "", `#${open.fix ? "fix" : "round"}=${open.number}&input=${input}`);
  camera?.setOpen(input === "camera");
  overrideSilentMode(input === "camera");
  if (input === "camera") allowSound();
}

// A draft that was left is never dropped in silence: the scoreboard leads back to it.
async function remind() {
  const note = document.getElementById("unsaved");
  // An undo makes saved hands unsaved again.
  const reopened = Number(document.querySelector("#board:has(#taken-back > *)")?.dataset.round);
  const left = draftIds(prefix).map((id) => load(Number(id))).filter(({ number, state }) => state.unsaved || number === reopened);
  let first = null;
  for (const round of left) {
    const { status, unsaved } = await exchange(round);
    if (open) return;
    if (status === 200) {
      round.state.unsaved = unsaved;
      round.store();
    }
    if (round.state.unsaved && status !== 404) first ??= round;
  }
  note.hidden = !first;
  note.querySelector("span").textContent = note.dataset.text.replace("{}", first?.number);
  note.querySelector("a").hash = `round=${first?.number}`;
}

// The camera and photos

// Who was named when the cards came into view: another device may enter that hand meanwhile, and move the name on.
let named = null;
let flashing = null;
const points = JSON.parse(sheet.dataset.points);

function seen(cards, need) {
  const inView = cards.length > 0 && need !== "next";
  named = inView ? (named ?? turnRow()?.dataset.row) : null;
  document.getElementById("running").textContent = inView ? cards.reduce((sum, { card }) => sum + (points[card] ?? 0), 0) : "";
}

async function shown(photo) {
  await act({ do: "show", photo, player: named });
  named = null;
}

function announce() {
  if (sheet.dataset.using !== "camera") return;
  beep("good" in part("flash").dataset);
  sheet.classList.add("flashing");
  clearTimeout(flashing);
  flashing = setTimeout(() => sheet.classList.remove("flashing"), FLASH_MS);
}

let photographed = null;
document.addEventListener("click", ({ target }) => {
  if (target.matches("input[data-photo]")) photographed = { round: open, player: turnRow()?.dataset.row };
});
document.addEventListener("photo:read", async ({ detail: { id, kind, next } }) => {
  // The round may have closed while the camera was open.
  const { round, player } = photographed ?? { round: open };
  const hash = next || (round?.number !== open?.number ? `#round=${round.number}` : "");
  const action = { do: kind === "table" ? "table" : "show", photo: id, player: next ? new URLSearchParams(next.slice(1)).get("for") : player };
  if (!hash) return act(action);
  const later = load(Number(new URLSearchParams(hash.slice(1)).get("round")));
  later.state.actions.push(action);
  later.store();
  location.hash = hash;
});

// The keypad. A key shows in its row at once, and also while there is no network.

function type(digits) {
  const row = turnRow();
  if (!row || isSaving()) return;
  row.dataset.digits = digits = digits(row.dataset.digits).replace(/^0+(?=.)/, "").slice(0, MOST_DIGITS);
  echo(row, digits || "–").replaceChildren();
  act({ do: "total", player: row.dataset.row, digits });
}

function echo(row, total) {
  delete row.dataset.empty;
  row.querySelector(".points").textContent = total;
  sheet.querySelector("[data-save]").disabled = false;
  return row.querySelector(".held");
}

function tapKey(button) {
  const row = turnRow();
  if (!row || isSaving()) return;
  row.dataset.digits = "";
  echo(row, "…").append(button.querySelector(".card").cloneNode(true));
  act({ do: "add", player: row.dataset.row, card: button.dataset.key, typed: true });
}

function erase() {
  const row = turnRow();
  if (row?.dataset.digits) type((digits) => digits.slice(0, -1));
  else if (row) act({ do: "erase", player: row.dataset.row });
}

function turnTo(row) {
  for (const other of sheet.querySelectorAll("[data-row]")) {
    other.setAttribute("aria-current", other === row);
    other.dataset.digits = "";
  }
  const name = part("prompt").querySelector("b");
  if (name && row) name.textContent = row.getAttribute("aria-label");
}

function nextRow() {
  const rows = [...sheet.querySelectorAll("[data-row]")];
  const at = rows.indexOf(turnRow());
  const next = [...rows.slice(at + 1), ...rows.slice(0, Math.max(at, 0))].find((row) => "empty" in row.dataset);
  turnTo(next);
  act({ do: "turn", player: next?.dataset.row });
}

// Taps

const about = (row) => (row ? { player: row.dataset.row, seen: row.dataset.seen } : {});

async function change(row, { id, ...card } = {}) {
  const whose = about(row);
  const chosen = await pickCard({ ...card, removable: Boolean(id) });
  if (chosen !== null) perform({ ...whose, do: id ? "card" : "add", id, card: chosen }, row);
}

function perform(action, row) {
  if (action.do === "pick" && !row.matches(".open")) turnTo(row);
  if (row && ["card", "add"].includes(action.do)) echo(row, "…");
  if (action.do === "card") camera?.relearn();
  act(action);
}

sheet.addEventListener("click", (event) => {
  const owner = event.target.closest("[data-of]")?.dataset.of;
  const row = owner ? sheet.querySelector(`[data-row="${owner}"]`) : event.target.closest("[data-row]");
  const control = event.target.closest("button, a, label, [role=button], [data-change]");
  const data = control?.dataset ?? {};
  if ("leave" in data) return leave();
  if (data.use) return use(data.use);
  if (control?.matches(".rounds a")) {
    event.preventDefault();
    history.replaceState(null, "", control.hash);
    return follow();
  }
  if (data.save) save(data);
  else if (data.digit) type((digits) => digits + data.digit);
  else if (data.key) tapKey(control);
  else if ("erase" in data) erase();
  else if ("nextRow" in data) nextRow();
  else if (data.change || "add" in data) change(row, JSON.parse(data.change ?? "{}"));
  else if (data.do) perform({ ...about(row), ...JSON.parse(data.do) }, row);
  else if (row && !control && !row.matches(".open")) perform({ do: "pick", ...about(row) }, row);
});

document.addEventListener("keydown", (event) => {
  if (!open || event.ctrlKey || event.metaKey || event.altKey || event.target.closest("dialog, input, select")) return;
  if (/^[0-9]$/.test(event.key)) {
    type((digits) => digits + event.key);
    part("title").focus({ preventScroll: true });
  } else if (event.key === "Backspace") erase();
  else if (event.target.matches("polygon") && ["Enter", " "].includes(event.key)) act(JSON.parse(event.target.dataset.do));
  else if (event.key === "Enter" && !event.target.closest("a, button")) {
    nextRow();
    if (!turnRow()) sheet.querySelector("[data-save]").focus();
  } else return;
  event.preventDefault();
});

document.addEventListener("outbox:accepted", ({ target }) => {
  if (target.dataset.thenOpen) location.hash = `round=${target.dataset.thenOpen}`;
});
document.addEventListener("live:refreshed", () => (open ? update() : remind()));
addEventListener("hashchange", ({ oldURL }) => {
  cameFromBoard = !new URL(oldURL).hash;
  follow();
});
follow();
