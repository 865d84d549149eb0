// Gamepads, as the players' controls.

/** @type {Record<string, number[]>} Buttons in the standard layout of a gamepad. */
const PAD_BUTTONS = {
  up: [12], down: [13], left: [14], right: [15], "fire 1": [0], "fire 2": [1], "fire 3": [2], "fire 4": [3, 9],
};
/** @type {Record<string, [number, number]>} The left stick's axis, and which way along it. */
const PAD_STICK = { up: [1, -1], down: [1, 1], left: [0, -1], right: [0, 1] };
const STICK_THRESHOLD = 0.5;
const PLAYERS = 4;

/**
 * @typedef {object} Pad
 * @property {Set<string>} held The names of player 1's controls, whoever has the pad.
 * @property {Set<number>} centred The axes that have been seen near their middle.
 */

/** The first gamepad to be used is player 1's, the next player 2's, and so on. */
class Gamepads {
  /** @type {Map<number, Pad>} By the browser's index. */
  #pads = new Map();
  /** @type {(Pad | null)[]} */
  #seats = Array(PLAYERS).fill(null);
  /** Whether a fire button went down between the last two polls. */
  hasJustFired = false;

  poll() {
    /** @type {(Gamepad | null)[]} */
    let found = [];
    try {
      found = navigator.getGamepads();
    } catch {
      // A page that embeds the game may forbid gamepads.
    }
    for (const [index, pad] of this.#pads) {
      if (found[index]) continue;
      this.#pads.delete(index);
      this.#seats = this.#seats.map((seated) => (seated === pad ? null : seated));
    }
    this.hasJustFired = false;
    for (const [index, gamepad] of found.entries()) {
      if (!gamepad) continue;
      const pad = this.#pads.get(index) ?? { held: new Set(), centred: new Set() };
      this.#pads.set(index, pad);
      const held = heldOn(gamepad, pad.centred);
      this.hasJustFired ||= [...held].some((name) => name.startsWith("fire") && !pad.held.has(name));
      pad.held = held;
      const free = this.#seats.indexOf(null);
      if (held.size > 0 && free >= 0 && !this.#seats.includes(pad)) this.#seats[free] = pad;
    }
  }

  /**
   * @param {number} player From 1.
   * @param {string} name
   * @returns {boolean}
   */
  holds(player, name) {
    return this.#seats[player - 1]?.held.has(name) ?? false;
  }
}

/**
 * A device whose layout the browser does not know may have a pedal or a throttle, which rests at one end, as an axis.
 * So its axes count only once they have been centred, and none of its buttons is taken for a direction.
 * @param {Gamepad} gamepad
 * @param {Set<number>} centred
 * @returns {Set<string>}
 */
function heldOn(gamepad, centred) {
  const isUnmapped = gamepad.mapping === "";
  const held = new Set();
  for (const [name, buttons] of Object.entries(PAD_BUTTONS)) {
    if (isUnmapped && name in PAD_STICK) continue;
    if (buttons.some((at) => gamepad.buttons[at]?.pressed)) held.add(name);
  }
  for (const [name, [axis, way]] of Object.entries(PAD_STICK)) {
    const lean = gamepad.axes[axis] * way;
    if (!isUnmapped || Math.abs(lean) <= STICK_THRESHOLD) centred.add(axis);
    if (centred.has(axis) && lean > STICK_THRESHOLD) held.add(name);
  }
  return held;
}
