// Shots, blasts and hits, as bursts of filtered noise, so that there is nothing to download.
import { Vector3, type Camera } from 'three';
import type { Position } from 'tread';

/** m at which a sound is half as loud as beside the camera. */
const HALF_DISTANCE = 25;
/** The gain at which a burst ends. */
const SILENT = 0.001;

/** The filter's pitch (Hz) falls from `from` to `to` while it dies away. */
const NOISES = {
  shot: { from: 3500, to: 400, seconds: 0.14, gain: 0.35, resonance: 1 },
  blast: { from: 1100, to: 50, seconds: 1.3, gain: 0.9, resonance: 1 },
  hit: { from: 2400, to: 2200, seconds: 0.08, gain: 0.12, resonance: 28 },
  hurt: { from: 500, to: 120, seconds: 0.2, gain: 0.45, resonance: 8 },
};

interface Speaker {
  context: AudioContext;
  noise: AudioBuffer;
  /** Keeps a crowd of sounds from clipping. */
  limiter: AudioNode;
}

export class Sound {
  isMuted = false;
  #speaker: Speaker | undefined;

  constructor(readonly listener: Camera) {}

  /** A browser allows sound only after a click or a key. */
  start(): void {
    if (this.#speaker) return;
    const context = new AudioContext();
    const noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    noise.copyToChannel(
      Float32Array.from({ length: noise.length }, () => 2 * Math.random() - 1),
      0,
    );
    const limiter = new DynamicsCompressorNode(context, { threshold: -10 });
    limiter.connect(context.destination);
    this.#speaker = { context, noise, limiter };
  }

  /** With no `point`, it is in the player's ears. */
  play(name: keyof typeof NOISES, point: Position = this.listener.position): void {
    if (this.isMuted || this.#speaker?.context.state !== 'running') return;
    const { context, noise, limiter } = this.#speaker;
    const { from, to, seconds, gain, resonance } = NOISES[name];
    const offset = this.listener.worldToLocal(new Vector3().copy(point));
    const distance = offset.length();
    const [start, end] = [context.currentTime, context.currentTime + seconds];
    const source = new AudioBufferSourceNode(context, { buffer: noise, loop: true });
    const filter = new BiquadFilterNode(context, { Q: resonance });
    const fade = new GainNode(context);
    const pan = new StereoPannerNode(context, { pan: offset.x / (distance + 1) });
    filter.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
    fade.gain
      .setValueAtTime(gain / (1 + distance / HALF_DISTANCE), start)
      .exponentialRampToValueAtTime(SILENT, end);
    source.connect(filter).connect(fade).connect(pan).connect(limiter);
    source.start(start, Math.random() * noise.duration);
    source.stop(end);
  }
}
