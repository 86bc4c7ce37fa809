// The forms that send a file.
import { ask } from "../ask.js";

document.addEventListener("change", ({ target: input }) => {
  const file = input.files?.[0];
  // A file that is too large is refused as it is chosen, and not after minutes of sending it.
  if (file?.size > Number(input.dataset.mostBytes)) {
    input.value = "";
    ask({ message: input.dataset.tooLarge });
  } else if (file && input.name && navigator.serviceWorker?.controller) copyIntoMemory(input, file);
});

// Where a service worker takes the request, iOS 26.5 posts a picked file empty.
async function copyIntoMemory(input, file) {
  const button = Object.assign(input.form.querySelector("button"), { disabled: true });
  try {
    const copies = new DataTransfer();
    copies.items.add(new File([await file.arrayBuffer()], file.name));
    if (input.files[0] === file) input.files = copies.files;
  } finally {
    button.disabled = false;
  }
}
