// The time played and the call for the last round change with no entry, so no poll would bring them.
import { refresh } from "../live.js";

setInterval(() => document.hidden || refresh(), 30_000);
