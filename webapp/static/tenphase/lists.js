// The phase list editor. It writes each phase in the server's notation; the server judges it.
const form = document.getElementById("editor");
const list = form.querySelector("ol");
const fresh = (id) => document.getElementById(id).content.cloneNode(true);

function update() {
  for (const phase of list.children) {
    const groups = [...phase.querySelectorAll(".group-fields")];
    const words = groups.map(({ children: [kind, size] }) => kind.value + size.value);
    const ticked = [...phase.querySelectorAll("input:checked")].map(({ value }) => value);
    phase.querySelector("[name=phase]").value = [...words, ...ticked].join("+");
    phase.querySelector("[data-add-group]").hidden = groups.length >= form.dataset.mostGroups;
    if (!groups.length) return phase.remove(), update();
  }
  form.querySelector("[data-add-phase]").hidden = list.children.length >= form.dataset.mostPhases;
}

form.addEventListener("click", ({ target }) => {
  target.closest("[data-add-group]")?.before(fresh("new-group"));
  target.closest("[data-remove]")?.parentElement.remove();
  if (target.closest("[data-add-phase]")) list.append(fresh("new-phase"));
  update();
});
form.addEventListener("change", update);
update();
