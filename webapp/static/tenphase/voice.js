// Says each result once, and what comes next. Only a voice of the device itself is used: others send the names away.
import { keep, kept } from "../kept.js";

const APPLES_JOKES = /^com\.apple\.(speech\.synthesis|eloquence)\./;
const speech = window.speechSynthesis;
const toggle = document.getElementById("voice");
const language = document.documentElement.lang;
let unheard = false;

function ownVoice() {
  const own = (speech?.getVoices() ?? []).filter((voice) => voice.localService && voice.lang.startsWith(language));
  const serious = own.filter((voice) => !APPLES_JOKES.test(voice.voiceURI));
  // Safari calls every voice a default.
  const rank = (voice) => 2 * Boolean(voice.default) + (voice.lang === navigator.language);
  return (serious.length ? serious : own).sort((one, other) => rank(other) - rank(one))[0];
}

function say(text) {
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice: ownVoice(), lang: language });
  unheard = true;
  utterance.onstart = () => (unheard = false);
  speech.cancel();
  speech.speak(utterance);
}

function announce({ again = false } = {}) {
  const { game, rounds, result, outlook } = document.getElementById("commentary").dataset;
  const news = `${game} ${rounds} ${result}`;
  if (!kept("voice") || !ownVoice() || !(result || outlook) || (kept("said") === news && !again)) return;
  keep("said", news);
  say(`${result} ${outlook}`.trim());
}

toggle.setAttribute("aria-pressed", Boolean(kept("voice")));
toggle.addEventListener("click", () => {
  const wanted = !kept("voice");
  document.getElementById("no-voice").hidden = !wanted || Boolean(ownVoice());
  keep("voice", wanted && Boolean(ownVoice()));
  toggle.setAttribute("aria-pressed", kept("voice"));
  if (kept("voice")) announce({ again: true });
  else speech?.cancel();
});
// Safari lets a page speak only once it has been tapped. A tap that ends the next round is too late for old news.
document.body.addEventListener("click", ({ target }) => unheard && !target.closest("a, button") && announce({ again: true }));
document.addEventListener("live:refreshed", () => announce());
speech?.addEventListener?.("voiceschanged", () => announce());
announce();
