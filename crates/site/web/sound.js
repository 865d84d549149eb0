// Carries the editor's samples to the speakers.

const BLOCK = 1024;
/** In seconds. Sound is late by this much, and goes on through a picture that takes as long. */
const AHEAD = 0.08;
const LOOK_MILLISECONDS = 15;

/**
 * @param {number} sampleRate
 * @param {(count: number) => Float32Array} nextSamples left and right by turns
 */
export function playSound(sampleRate, nextSamples) {
  /** @type {AudioContext | undefined} */
  let context;
  /** Where the next block starts, in samples. */
  let next = 0;

  // A browser is silent until the user has done something.
  for (const deed of ["pointerdown", "pointerup", "keydown"]) {
    addEventListener(deed, () => (context ??= new AudioContext({ sampleRate })).resume(), { capture: true });
  }

  const schedule = (samples) => {
    const buffer = context.createBuffer(2, BLOCK, sampleRate);
    for (const side of [0, 1]) buffer.copyToChannel(samples.filter((_, at) => at % 2 === side), side);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(next / sampleRate);
  };

  setInterval(() => {
    // A hidden game stands still, so its music does too.
    if (document.hidden) return;
    // Effects that were held back would all go off together.
    if (context?.state !== "running") return void nextSamples(Math.round((sampleRate * LOOK_MILLISECONDS) / 1000));
    const present = Math.ceil(context.currentTime * sampleRate);
    if (next < present) next = present + BLOCK;
    for (; next < present + AHEAD * sampleRate; next += BLOCK) {
      const samples = nextSamples(BLOCK);
      if (samples.some((sample) => sample !== 0)) schedule(samples);
    }
  }, LOOK_MILLISECONDS);
}
