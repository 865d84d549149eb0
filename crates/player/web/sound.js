// Effects and music, through the browser's own mixer.

/**
 * What a frame asks for. A sound is an index, and a volume is from 0 to 100.
 * "channel" has the channel, the sound, and how many times it plays: 0 for ever.
 * @typedef {["effect", number, number] | ["music", number, boolean] | ["music volume", number]
 *   | ["stop music"] | ["stop effects"] | ["stop sound", number] | ["stop channel", number]
 *   | ["channel", number, number, number] | ["channel volume", number, number]} Cue
 */

/** One more than this cuts off the oldest. */
const MOST_EFFECTS = 32;

/** @typedef {{ volume: GainNode, source: AudioBufferSourceNode | undefined }} Channel */

/** About 24 seconds. The page gets a turn after each such piece of a long sound. */
const SAMPLES_AT_ONCE = 1 << 20;

/**
 * The player decodes, not the browser, so a sound is just as it is on the desktop.
 * @param {Machine} machine
 * @param {number} sound
 * @param {number} sampleRate
 * @returns {Promise<AudioBuffer | null>} `null` for a sound that has no samples.
 */
async function decodeSound(machine, sound, sampleRate) {
  /** @type {Float32Array[]} Each has left and right in turn. */
  const pieces = [];
  machine.calls.open_sound(sound);
  for (;;) {
    machine.calls.read_sound(SAMPLES_AT_ONCE);
    const piece = new Float32Array(machine.bytes().slice().buffer);
    pieces.push(piece);
    if (piece.length < 2 * SAMPLES_AT_ONCE) break;
    await new Promise((resolve) => setTimeout(resolve));
  }
  const length = pieces.reduce((sum, piece) => sum + piece.length / 2, 0);
  if (length === 0) return null;
  const buffer = new AudioBuffer({ length, numberOfChannels: 2, sampleRate });
  const [left, right] = [buffer.getChannelData(0), buffer.getChannelData(1)];
  let at = 0;
  for (const piece of pieces) {
    for (let value = 0; value < piece.length; value += 2, at++) {
      left[at] = piece[value];
      right[at] = piece[value + 1];
    }
  }
  return buffer;
}

class Sound {
  /** @type {Set<AudioBufferSourceNode>} */
  #effects = new Set();
  /** @type {Map<number, Channel>} */
  #channels = new Map();
  /** @type {AudioBufferSourceNode | undefined} */
  #music;
  /** Browsers hold all sound back until the first key or tap. */
  #isAllowed = false;
  #context;
  #sounds;
  #musicVolume;

  /**
   * @param {Machine} machine
   * @param {Settings} settings
   * @returns {Promise<Sound | null>} `null` for a game that has none.
   */
  static async load(machine, { sounds: count, sampleRate }) {
    if (count === 0) return null;
    const sounds = [];
    for (let sound = 0; sound < count; sound++) sounds.push(await decodeSound(machine, sound, sampleRate));
    return new Sound(new AudioContext(), sounds);
  }

  /**
   * @param {AudioContext} context
   * @param {(AudioBuffer | null)[]} sounds
   */
  constructor(context, sounds) {
    this.#context = context;
    this.#sounds = sounds;
    this.#musicVolume = new GainNode(context);
    this.#musicVolume.connect(context.destination);
    for (const gesture of ["keydown", "pointerdown", "pointerup"]) {
      addEventListener(gesture, () => {
        this.#isAllowed = true;
        context.resume();
      });
    }
    // The game stands still in a hidden tab, so its music does too.
    document.addEventListener("visibilitychange", () => (document.hidden ? context.suspend() : context.resume()));
  }

  /** @param {Cue[]} cues One frame's. */
  follow(cues) {
    /** @type {Map<number, number>} Twice at the very same moment would only be louder. */
    const effects = new Map();
    for (const cue of cues) {
      if (cue[0] === "effect") effects.set(cue[1], Math.max(cue[2], effects.get(cue[1]) ?? 0));
      if (cue[0] === "music" || cue[0] === "stop music") this.#music?.stop();
      if (cue[0] === "music") this.#music = this.#start(cue[1], cue[2], this.#musicVolume);
      if (cue[0] === "music volume") this.#musicVolume.gain.value = cue[1] / 100;
      if (cue[0] === "stop effects") {
        this.#sources().forEach((source) => source.stop());
        effects.clear();
      }
      if (cue[0] === "stop sound") {
        const buffer = this.#sounds[cue[1]];
        this.#sources().forEach((source) => source.buffer === buffer && source.stop());
        effects.delete(cue[1]);
      }
      if (cue[0] === "channel" || cue[0] === "stop channel") this.#channel(cue[1]).source?.stop();
      if (cue[0] === "channel") this.#startOnChannel(this.#channel(cue[1]), cue[2], cue[3]);
      if (cue[0] === "channel volume") this.#channel(cue[1]).volume.gain.value = cue[2] / 100;
    }
    if (this.#isHeard()) effects.forEach((volume, sound) => this.#startEffect(sound, volume));
  }

  /** Effects that were held back would all go off together. */
  #isHeard() {
    return this.#isAllowed || this.#context.state === "running";
  }

  /** @returns {AudioBufferSourceNode[]} Every effect, on a channel or not. */
  #sources() {
    return [...this.#effects, ...[...this.#channels.values()].flatMap(({ source }) => source ?? [])];
  }

  /**
   * @param {number} number
   * @returns {Channel}
   */
  #channel(number) {
    let channel = this.#channels.get(number);
    if (!channel) {
      channel = { volume: new GainNode(this.#context), source: undefined };
      channel.volume.connect(this.#context.destination);
      this.#channels.set(number, channel);
    }
    return channel;
  }

  /**
   * @param {Channel} channel
   * @param {number} sound
   * @param {number} times
   */
  #startOnChannel(channel, sound, times) {
    channel.source = times === 0 || this.#isHeard() ? this.#start(sound, times !== 1, channel.volume) : undefined;
    const seconds = times * (this.#sounds[sound]?.duration ?? 0);
    if (times > 1) channel.source?.stop(this.#context.currentTime + seconds);
  }

  stop() {
    this.follow([["stop effects"], ["stop music"], ["music volume", 100]]);
    this.#channels.forEach(({ volume }) => (volume.gain.value = 1));
  }

  /**
   * @param {number} sound
   * @param {number} volume
   */
  #startEffect(sound, volume) {
    const gain = new GainNode(this.#context, { gain: volume / 100 });
    gain.connect(this.#context.destination);
    const effect = this.#start(sound, false, gain);
    if (!effect) return;
    effect.onended = () => this.#effects.delete(effect);
    const [oldest] = this.#effects.add(effect);
    if (this.#effects.size > MOST_EFFECTS && this.#effects.delete(oldest)) oldest.stop();
  }

  /**
   * @param {number} sound
   * @param {boolean} loop
   * @param {AudioNode} destination
   * @returns {AudioBufferSourceNode | undefined}
   */
  #start(sound, loop, destination) {
    const buffer = this.#sounds[sound];
    if (!buffer) return undefined;
    const source = new AudioBufferSourceNode(this.#context, { buffer, loop });
    source.connect(destination);
    source.start();
    return source;
  }
}
