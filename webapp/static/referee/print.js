// From the home screen, iOS prints no frame. So the page around the site's frame gets a copy to print.
const paper = top.document.getElementById("paper");
if (paper) {
  const copies = (selector) => [...document.querySelectorAll(selector)].map((part) => top.document.importNode(part, true));
  const sheets = copies("link[rel=stylesheet]").map((link) => Object.assign(link, { media: "print" }));
  paper.replaceChildren(...sheets, ...copies("body > :is(svg, main)"));
  addEventListener("pagehide", () => paper.replaceChildren());
}
document.getElementById("print").addEventListener("click", () => top.print());
