// The new-game form shows the chosen edition's card points, the stake where it has tokens, and a handicap for each name.
import "../setup.js";

const form = document.getElementById("new");
const offer = (fields, applies) => (fields.hidden = fields.disabled = !applies);

function showOptions() {
  form.querySelector("#editions output").value = form.querySelector("[name=edition]:checked").dataset.title;
  offer(document.getElementById("tokens"), form.querySelector("[data-tokens]:checked"));
  for (const points of form.querySelectorAll("[data-edition]")) offer(points, points.dataset.edition === form.elements.edition.value);
}

function showHandicaps() {
  form.querySelectorAll("#handicaps label").forEach((label, seat) => {
    label.firstElementChild.textContent = form.elements.name[seat].value.trim();
    label.hidden = !label.firstElementChild.textContent;
  });
}

form.addEventListener("change", showOptions);
for (const type of ["input", "click"]) form.addEventListener(type, showHandicaps);
showHandicaps();
showOptions();
