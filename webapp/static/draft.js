// What has been tapped but not yet sent, kept through a reload or a visit to the camera.
import { forget, keep, kept, keptNames } from "./kept.js";

const ONE_EVENING = 12 * 3600 * 1000;

for (const name of keptNames("draft:")) {
  if (!(Date.now() - kept(name)?.at < ONE_EVENING)) forget(name);
}

export function draft(id) {
  const name = `draft:${id}`;
  return {
    value: kept(name)?.value,
    save: (value) => keep(name, { at: Date.now(), value }),
    forget: () => forget(name),
  };
}

// Of the drafts whose ids begin so, the rest of each id.
export const draftIds = (start) => keptNames(`draft:${start}`).map((name) => name.slice(`draft:${start}`.length));
