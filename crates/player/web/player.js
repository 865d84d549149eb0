// Runs the game: feeds the WebAssembly player its frames, and shows and saves what comes of them.

/**
 * Written by `settings` in src/page.rs.
 * @typedef {object} Settings
 * @property {string} title
 * @property {number} width
 * @property {number} height
 * @property {number} rate
 * @property {boolean} readsPointer
 * @property {Control[]} controls
 * @property {{number: number, name: string}[]} saved
 * @property {number} sounds How many there are.
 * @property {number} sampleRate
 */

/**
 * The functions of src/exports.rs. Bytes pass either way through one buffer.
 * @typedef {object} Player
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} buffer_resize
 * @property {() => number} buffer_start
 * @property {() => number} buffer_length
 * @property {() => void} load
 * @property {(level: number, seed: bigint) => void} start
 * @property {(control: number) => void} hold
 * @property {(x: number, y: number) => number} run_frame
 * @property {() => void} draw
 * @property {(is_fragment: number) => void} shader
 * @property {(longest_texture: number, is_atlas_lost: number) => number} mesh
 * @property {() => number} is_pointer_hidden
 * @property {() => void} outputs
 * @property {(sound: number) => void} open_sound
 * @property {(most: number) => void} read_sound
 * @property {(number: number) => number} saved
 * @property {(number: number) => void} set_saved
 * @property {() => void} state
 */

const [RUNNING, ENDED] = [0, 1];
/** After a longer hitch the game slows down, and does not race to catch up. */
const LONGEST_CATCH_UP_MS = 100;
/** "Play again" takes no key or button for this long, or a last press of fire would skip the ending. */
const ENDING_MS = 700;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {Settings} */
const settings = JSON.parse(element("settings").textContent);
const canvas = /** @type {HTMLCanvasElement} */ (element("screen"));

/**
 * @param {string} id
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
async function embedded(id) {
  const text = atob(element(id).textContent);
  const packed = new Blob([new Uint8Array(text.length).map((_, at) => text.charCodeAt(at))]);
  return new Uint8Array(await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

/** Something that is amiss, but does not stop the game. @param {string} message */
function note(message) {
  Object.assign(element("note"), { textContent: message, hidden: false });
  setTimeout(() => (element("note").hidden = true), 8000);
}

/** @param {string} message */
function lowerCurtain(message) {
  element("message").textContent = message;
  element("curtain").hidden = false;
  // The player may be typing in the page around the game by then.
  setTimeout(() => document.hasFocus() && element("again").focus(), ENDING_MS);
}

/** The player, with its buffer as bytes or text. */
class Machine {
  /** @param {Player} calls */
  constructor(calls) {
    this.calls = calls;
  }

  /** @param {Uint8Array} bytes */
  send(bytes) {
    const start = this.calls.buffer_resize(bytes.length) >>> 0;
    new Uint8Array(this.calls.memory.buffer, start).set(bytes);
  }

  /** Good until the next call. @returns {Uint8ClampedArray<ArrayBuffer>} */
  bytes() {
    return new Uint8ClampedArray(this.calls.memory.buffer, this.calls.buffer_start() >>> 0, this.calls.buffer_length());
  }

  /** @returns {string} */
  text() {
    return new TextDecoder().decode(this.bytes());
  }
}

async function main() {
  document.body.classList.add("arrived");
  const shrinker = layOut(canvas, settings);
  const { instance } = await WebAssembly.instantiate(await embedded("player"));
  const player = /** @type {Player} */ (/** @type {unknown} */ (instance.exports));
  const machine = new Machine(player);
  machine.send(await embedded("game"));
  player.load();
  const sound = await Sound.load(machine, settings);
  const controls = new Controls(settings.controls, canvas);
  const saves = new Saves(machine);
  const screen = new GameScreen(canvas, machine);
  let status = RUNNING;

  function start() {
    const asked = new URLSearchParams(location.search);
    const seed = asked.get("seed")?.match(/^\d+$/)?.[0] ?? crypto.getRandomValues(new Uint32Array(1))[0];
    player.start(Number(asked.get("level")), BigInt(seed));
    saves.load();
    sound?.stop();
    controls.take();
    element("again").blur();
    element("curtain").hidden = true;
    status = RUNNING;
  }

  function runFrame() {
    controls.take().forEach((control) => player.hold(control.number));
    const [x, y] = settings.readsPointer ? controls.pointer : [0, 0];
    status = player.run_frame(x, y);
    if (status !== RUNNING) lowerCurtain(status === ENDED ? "The end" : `The game has stopped: ${machine.text()}.`);
    player.outputs();
    sound?.follow(JSON.parse(machine.text()));
  }

  // Starting half a frame ahead keeps jitter in the display's clock from doubling and skipping frames.
  let owed = 0.5;
  /** @type {number | undefined} */
  let before;
  let lastRanAt = 0;
  /** @param {number} now */
  function refresh(now) {
    requestAnimationFrame(refresh);
    const elapsed = before === undefined ? 1000 / settings.rate : now - before;
    before = now;
    owed += Math.min(elapsed, Math.max(LONGEST_CATCH_UP_MS, 1000 / settings.rate)) * (settings.rate / 1000);
    controls.gamepads.poll();
    if (status === RUNNING) lastRanAt = now;
    else if (controls.gamepads.hasJustFired && now - lastRanAt >= ENDING_MS) start();
    const frames = Math.floor(owed);
    owed -= frames;
    if (frames === 0 || status !== RUNNING) return;
    saves.catchUp();
    for (let frame = 0; frame < frames && status === RUNNING; frame++) runFrame();
    saves.store();
    screen.draw();
    shrinker.draw();
    canvas.style.cursor = player.is_pointer_hidden() ? "none" : "";
  }

  element("again").addEventListener("click", start);
  start();
  element("loading").hidden = true;
  requestAnimationFrame(refresh);
  const state = () => (player.state(), machine.text());
  Object.assign(window, { fastloop: { state } });
}

main().catch((error) => {
  console.error(error);
  element("loading").hidden = true;
  element("again").hidden = true;
  lowerCurtain("The game cannot start. Reload the page, or try an up-to-date browser.");
});
