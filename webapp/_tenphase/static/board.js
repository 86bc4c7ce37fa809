// When somebody starts the rematch, every screen that shows the winner goes along.
const rematch = () => document.querySelector("[data-rematch]")?.dataset.rematch;
const startedEarlier = rematch();

document.addEventListener("live:refreshed", () => {
  if (rematch() && !startedEarlier) location.assign(rematch());
});
