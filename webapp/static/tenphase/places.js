// When places change, each row glides from where it last stood on this device, even if another page came between.
import { keep, kept } from "../kept.js";

const GLIDE = { duration: 900, delay: 300, easing: "ease-in-out", fill: "backwards" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

function glide() {
  const rows = [...document.getElementById("scores").children];
  if (!rows[0].offsetParent) return; // Behind the round sheet, where nobody would see it.
  const { game } = document.getElementById("commentary").dataset;
  const before = kept("places");
  keep("places", { game, rows: rows.map((row) => row.id) });
  if (before?.game !== game || stillness.matches) return;
  for (const row of rows) {
    const was = rows[before.rows.indexOf(row.id)];
    if (!was || was === row) continue;
    const from = `translate(${was.offsetLeft - row.offsetLeft}px, ${was.offsetTop - row.offsetTop}px)`;
    row.animate({ transform: [from, "none"] }, GLIDE);
  }
}

document.addEventListener("live:refreshed", glide);
glide();
