// After a reload, WebKit's Back no longer reaches the frame's earlier pages.
// So each entry of the history notes the pages that led to it, and those become entries of the page itself.

const LONGEST = 10;

export function keepTrail(frame) {
  const trail = () => history.state?.trail ?? [];
  const page = () => frame.contentWindow.location.href.split("#")[0];
  function note() {
    if (trail().at(-1) !== page()) history.replaceState({ trail: [...trail(), page()].slice(-LONGEST) }, "");
  }
  note();
  const before = trail();
  before.forEach((_, place) => history[place ? "pushState" : "replaceState"]({ trail: before.slice(0, place + 1) }, ""));
  frame.addEventListener("load", note);
  addEventListener("popstate", () => trail().length && trail().at(-1) !== page() && frame.contentWindow.location.replace(trail().at(-1)));
}
