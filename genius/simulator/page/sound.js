// The piezo: a square wave at its pin's frequency.

let audio, wave, volume;

// A browser allows sound only after a gesture.
function start() {
  if (!audio) {
    audio = new AudioContext({ latencyHint: "interactive" });
    wave = new OscillatorNode(audio, { type: "square" });
    volume = new GainNode(audio, { gain: 0 });
    const soften = new BiquadFilterNode(audio, { type: "lowpass", frequency: 3500 });
    wave.connect(soften).connect(volume).connect(audio.destination);
    wave.start();
  }
  audio.resume();
}
for (const type of ["pointerdown", "pointerup", "keydown"]) addEventListener(type, start);

export function sound(hz, duty) {
  if (!audio) return;
  if (hz) wave.frequency.setValueAtTime(hz, audio.currentTime);
  volume.gain.setTargetAtTime(hz ? duty * 0.25 : 0, audio.currentTime, 0.002);
}
