// The forms that send a file.
import { ask } from "../ask.js";

// A file that is too large is refused as it is chosen, and not after minutes of sending it.
document.addEventListener("change", ({ target: input }) => {
  if (!(input.files?.[0]?.size > Number(input.dataset.mostBytes))) return;
  input.value = "";
  ask({ message: input.dataset.tooLarge });
});
