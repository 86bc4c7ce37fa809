// Two rising notes for a hand that is read, and a low one for a hand that needs a look.
const NOTE_S = 0.11;
let audio = null;

// A browser lets a page sound once it has been tapped, or while its camera is on. No sooner, since it may stop music.
export function allowSound() {
  (audio ??= new AudioContext()).resume();
}

// iOS then sounds in silent mode too, but stops the family's music. So it is only for as long as beeps are due.
export function overrideSilentMode(isOn) {
  if (navigator.audioSession) navigator.audioSession.type = isOn ? "playback" : "ambient";
}

export function beep(isGood) {
  allowSound();
  (isGood ? [880, 1320] : [330]).forEach((frequency, place) => {
    const at = audio.currentTime + place * NOTE_S;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.4, at).exponentialRampToValueAtTime(0.01, at + 2 * NOTE_S);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 2 * NOTE_S);
  });
}
