// The steps of benchmark_site.py, run in the site's own page: the same in each engine, and without a driver's delays.
const frame = document.getElementById("app");
const find = (selector) => frame.contentDocument.querySelector(selector);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const bytes = (base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
const NAMES = ["Anna", "Ben", "Clara", "Dirk", "Eva", "Finn"];

async function until(condition) {
  while (!condition()) await pause(50);
}

async function loading(act) {
  const began = performance.now();
  await new Promise((resolve) => (frame.addEventListener("load", resolve, { once: true }), act()));
  return performance.now() - began;
}

const visit = (path) => loading(() => frame.contentWindow.location.assign(new URL(`app/${path}`, location)));

// Until the page holds such an element, and has been painted.
async function timed(selector, act) {
  await pause(100);
  const began = performance.now();
  await new Promise((resolve) => {
    const observer = new MutationObserver(() => find(selector) && resolve(observer.disconnect()));
    observer.observe(find("body"), { subtree: true, childList: true, attributes: true });
    act();
  });
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - began;
}

const tap = (selector, shows) => timed(shows, () => find(selector).click());
const goOut = () => tap("[aria-label='Out: Anna']", "#round-sheet:not([hidden]) #row-2[aria-current=true]");

return {
  // Afterwards the reader and the referee have loaded, as they have by the time that a table needs them.
  async opening(seconds) {
    await until(() => frame.contentDocument.documentElement?.dataset.reader === "ready");
    await pause(1000 * seconds);
    await fetch("app/home");
    return ["still", "running"].map((mark) => performance.getEntriesByName(mark)[0]?.startTime);
  },

  async newGame() {
    await fetch("app/_/photos/cap", { method: "POST", body: new URLSearchParams({ megabytes: 200 }) });
    await visit("new");
    NAMES.forEach((name, seat) => (find(`[aria-label='Player ${seat + 1}']`).value = name));
    await loading(() => find("main form[data-outbox]").requestSubmit());
  },

  async rulings() {
    const times = [await visit("rules?q=where+does+the+skip+go"), await visit("rules?q=may+I+hit+with+a+wild")];
    await visit("games/1/board");
    return times;
  },

  // A key counts as shown once the server has scored it. Its digit is there sooner.
  async typing(rounds) {
    const [keys, saves] = [[], []];
    for (let round = 1; round <= rounds; round++) {
      await goOut();
      for (let player = 2; player <= NAMES.length; player++) {
        keys.push(await tap("[data-digit='5']", `#row-${player} .outcome .good`));
        find("[data-next-row]").click();
      }
      saves.push(await tap("[data-save]", `main:has(#round-sheet[hidden]) [data-rounds='${round}']`));
    }
    await goOut();
    return [keys, saves];
  },

  // Gives the photo's id, the time to its row, and the part of that after the reading.
  async photo(base64) {
    const picked = new DataTransfer();
    picked.items.add(new File([bytes(base64)], "hand.jpg", { type: "image/jpeg" }));
    let id, read;
    frame.contentDocument.addEventListener("photo:read", ({ detail }) => ([id, read] = [detail.id, performance.now()]), { once: true });
    const whole = await timed("#row-2 .held .card", () => {
      Object.assign(find("#round-sheet [aria-label=Photo]"), { files: picked.files }).dispatchEvent(new Event("change", { bubbles: true }));
    });
    const row = performance.now() - read;
    await tap("#round-sheet [aria-label=Remove]", "#row-2[data-empty]");
    return [id, whole, row];
  },

  // Sends frames as viewfinder.js does, since WebKit here has no camera. The hand stays in view.
  async film([base64, seconds]) {
    const hand = await createImageBitmap(new Blob([bytes(base64)]));
    const canvas = Object.assign(document.createElement("canvas"), { width: 1280, height: 720 });
    const width = (hand.width * canvas.height) / hand.height;
    const began = performance.now();
    let frames = 0;
    for (; performance.now() < began + 1000 * seconds; frames++) {
      const beat = pause(80); // As viewfinder.js does.
      canvas.getContext("2d").drawImage(hand, (canvas.width - width) / 2, 0, width, canvas.height);
      const body = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.85));
      const answer = await fetch(`app/_/viewfinders/hand/benchmark?at=${Math.round(performance.now())}`, { method: "POST", body });
      if (!(await answer.json()).tags.length) throw new Error("a frame showed no cards");
      await beat;
    }
    return (1000 * frames) / (performance.now() - began);
  },

  async backup() {
    await visit("games/1/board");
    const [reader, file] = [new FileReader(), await (await fetch("app/_/backup")).blob()];
    await new Promise((onload) => Object.assign(reader, { onload }).readAsDataURL(file));
    return reader.result.split(",")[1];
  },
};
