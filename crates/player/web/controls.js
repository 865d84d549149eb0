// Keys, the pointer, touch buttons and gamepads, as the game's controls.

/**
 * A control that the game reads.
 * @typedef {object} Control
 * @property {number} number The player's number for it.
 * @property {string} name As a replay writes it.
 * @property {string[]} keys Those that press it.
 */

/**
 * The sheet's name for a key, from its place on the keyboard.
 * @param {string} code
 * @returns {string}
 */
function keyName(code) {
  const name = code.replace(/^(Key|Digit|Numpad|Arrow)/, "").replace(/^(Shift|Control|Alt)(Left|Right)$/, "$1");
  return name === "Control" ? "Ctrl" : name;
}

class Controls {
  /** @type {Map<string, Control[]>} What each key, mouse button and finger is holding. */
  #holders = new Map();
  /** @type {Set<Control>} Pressed since the last frame, so that even the briefest tap counts. */
  #tapped = new Set();
  /** @type {TouchButtons} */
  #touch;
  /** @type {Control[]} */
  #all;
  /** @type {[number, number]} On the game's screen. */
  pointer = [0, 0];
  /** The page polls them, as they also work while no frames run. */
  gamepads = new Gamepads();

  /**
   * @param {Control[]} all
   * @param {HTMLCanvasElement} canvas
   */
  constructor(all, canvas) {
    this.#all = all;
    this.#listenToKeys();
    this.#listenToPointer(canvas);
    this.#touch = new TouchButtons(all, (event, controls) => this.#hold(`pointer ${event.pointerId}`, controls));
    if (all.some((control) => control.keys.length > 0)) this.#askForFocus();
    addEventListener("blur", () => this.#releaseAll());
    // As the browser leaves full screen, it does not say that keys have gone up.
    document.addEventListener("fullscreenchange", () => this.#releaseAll());
  }

  /**
   * Call once for each frame.
   * @returns {Set<Control>}
   */
  take() {
    const held = new Set([...this.#tapped, ...[...this.#holders.values()].flat(), ...this.#heldOnGamepads()]);
    this.#tapped.clear();
    return held;
  }

  /**
   * @param {string} holder
   * @param {Control[]} controls
   */
  #hold(holder, controls) {
    const before = this.#holders.get(holder) ?? [];
    controls.filter((control) => !before.includes(control)).forEach((control) => this.#tapped.add(control));
    if (controls.length > 0) this.#holders.set(holder, controls);
    else this.#holders.delete(holder);
    this.#touch.light([...this.#holders.values()].flat());
  }

  #releaseAll() {
    [...this.#holders.keys()].forEach((holder) => this.#hold(holder, []));
  }

  /** Keys go to the page around an embedded game until the game is clicked, and only a click may take them. */
  #askForFocus() {
    const update = () => (element("unfocused").hidden = document.hasFocus());
    addEventListener("focus", update);
    addEventListener("blur", update);
    addEventListener("pointerdown", () => window.focus());
    update();
  }

  #listenToKeys() {
    addEventListener("keydown", (event) => {
      // While Command is down, macOS does not say when other keys go up.
      if (event.metaKey) return this.#releaseAll();
      // A key that is still down from the game must not press "Play again".
      if (event.target === element("again")) return event.repeat && event.preventDefault();
      if (this.#isShortcut(event)) return;
      const controls = this.#all.filter((control) => control.keys.includes(keyName(event.code)));
      // Even unread, these would scroll a page that the game is embedded in.
      if (controls.length > 0 || /^(Arrow|Space)/.test(event.code)) event.preventDefault();
      this.#hold(event.code, controls);
    });
    addEventListener("keyup", (event) => this.#hold(event.code, []));
  }

  /**
   * Such as Ctrl+R. It is the browser's, unless the game names both keys.
   * @param {KeyboardEvent} event
   */
  #isShortcut({ code, ctrlKey, altKey }) {
    if (!(ctrlKey || altKey) || /^(Arrow|Space|Shift|Control|Alt)/.test(code)) return false;
    const named = this.#all.filter(({ name }) => name !== "any key").flatMap(({ keys }) => keys);
    return ![keyName(code), ctrlKey ? "Ctrl" : "Alt"].every((key) => named.includes(key));
  }

  /** Outside the canvas, the pointer is at the nearest pixel of its edge. @param {HTMLCanvasElement} canvas */
  #listenToPointer(canvas) {
    /** @type {(part: number, pixels: number) => number} */
    const pixel = (part, pixels) => Math.min(Math.max(Math.floor(part * pixels), 0), pixels - 1);
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const holder = `pointer ${event.pointerId}`;
      const isInRoom = event.target instanceof Node && element("room").contains(event.target);
      // A finger belongs to whatever it came down on.
      if (!isInRoom && event.pointerType === "touch") return;
      const box = canvas.getBoundingClientRect();
      this.pointer = [
        pixel((event.clientX - box.left) / box.width, canvas.width),
        pixel((event.clientY - box.top) / box.height, canvas.height),
      ];
      const names = [event.buttons & 1 && "left mouse", event.buttons & 2 && "right mouse"];
      if (isInRoom) this.#hold(holder, this.#all.filter((control) => names.includes(control.name)));
    };
    addEventListener("pointerdown", follow, { capture: true });
    addEventListener("pointermove", follow, { capture: true });
    addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("pointerup", (event) => this.#hold(`pointer ${event.pointerId}`, []));
    addEventListener("pointercancel", (event) => this.#hold(`pointer ${event.pointerId}`, []));
  }

  /** @returns {Control[]} */
  #heldOnGamepads() {
    return this.#all.filter((control) => {
      if (control.name === "any key") {
        return [1, 2, 3, 4].some((seat) => [1, 2, 3, 4].some((fire) => this.gamepads.holds(seat, `fire ${fire}`)));
      }
      const [, player = "1", name = ""] = /^(?:player (\d) )?(.*)$/.exec(control.name) ?? [];
      return this.gamepads.holds(Number(player), name);
    });
  }
}
