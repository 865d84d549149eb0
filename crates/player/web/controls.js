// Keys, the pointer, touch buttons and gamepads, as the game's controls.

/**
 * A control that the game reads.
 * @typedef {object} Control
 * @property {number} number The player's number for it.
 * @property {string} name As a replay writes it.
 * @property {string[]} keys Those that press it.
 */

/** @type {Record<string, string>} */
const ARROWS = { up: "\u25b2", down: "\u25bc", left: "\u25c0\ufe0e", right: "\u25b6\ufe0e" };

/**
 * The sheet's name for a key, from its place on the keyboard.
 * @param {string} code
 * @returns {string}
 */
function keyName(code) {
  const name = code.replace(/^(Key|Digit|Numpad|Arrow)/, "").replace(/^(Shift|Control|Alt)(Left|Right)$/, "$1");
  return name === "Control" ? "Ctrl" : name;
}

/**
 * A direction's button reaches into the corners beside it, so that one thumb can hold a diagonal.
 * @param {PointerEvent} event
 * @param {Element} button
 * @param {string} name Its control's.
 * @returns {boolean}
 */
function isOver({ clientX, clientY }, button, name) {
  const [own, pad] = [button, element("directions")].map((each) => each.getBoundingClientRect());
  const { left, right } = name === "up" || name === "down" ? pad : own;
  const { top, bottom } = name === "left" || name === "right" ? pad : own;
  return clientX >= left && clientX < right && clientY >= top && clientY < bottom;
}

class Controls {
  /** @type {Map<string, Control[]>} What each key, mouse button and finger is holding. */
  #holders = new Map();
  /** @type {Set<Control>} Pressed since the last frame, so that even the briefest tap counts. */
  #tapped = new Set();
  /** @type {Map<Element, Control>} */
  #buttons = new Map();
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
    this.#addTouchButtons();
    if (all.some((control) => control.keys.length > 0)) this.#askForFocus();
    addEventListener("blur", () => this.#releaseAll());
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
    const held = [...this.#holders.values()].flat();
    this.#buttons.forEach((control, button) => button.classList.toggle("held", held.includes(control)));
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
      if (event.target instanceof HTMLButtonElement) return event.repeat && event.preventDefault();
      const controls = this.#all.filter((control) => control.keys.includes(keyName(event.code)));
      // Even unread, these would scroll a page that the game is embedded in.
      if (controls.length > 0 || /^(Arrow|Space)/.test(event.code)) event.preventDefault();
      this.#hold(event.code, controls);
    });
    addEventListener("keyup", (event) => this.#hold(event.code, []));
  }

  /** @param {HTMLCanvasElement} canvas */
  #listenToPointer(canvas) {
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const box = canvas.getBoundingClientRect();
      this.pointer = [
        Math.floor(((event.clientX - box.left) * canvas.width) / box.width),
        Math.floor(((event.clientY - box.top) * canvas.height) / box.height),
      ];
      const names = [event.buttons & 1 && "left mouse", event.buttons & 2 && "right mouse"];
      this.#hold(`pointer ${event.pointerId}`, this.#all.filter((control) => names.includes(control.name)));
    };
    canvas.addEventListener("pointerdown", follow);
    canvas.addEventListener("pointermove", follow);
    addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("pointerup", (event) => this.#hold(`pointer ${event.pointerId}`, []));
    addEventListener("pointercancel", (event) => this.#hold(`pointer ${event.pointerId}`, []));
  }

  /** One for each key, and each control of player 1, that the game reads. */
  #addTouchButtons() {
    /** A thumb may slide from one button to the next. @param {PointerEvent} event */
    const follow = (event) => {
      const under = [...this.#buttons].filter(([button, { name }]) => event.buttons && isOver(event, button, name));
      this.#hold(`pointer ${event.pointerId}`, under.map(([, control]) => control));
    };
    for (const cluster of [element("directions"), element("actions")]) {
      cluster.addEventListener("pointerdown", follow);
      cluster.addEventListener("pointermove", follow);
    }
    for (const control of this.#all.filter(({ name }) => !/^player|mouse$/.test(name))) {
      const button = document.createElement("div");
      const arrow = ARROWS[control.name];
      button.dataset.control = control.name;
      // A game's own instructions name keys, so the buttons do too.
      button.textContent = arrow ?? (control.name === "any key" ? "Any" : (control.keys[0] ?? control.name));
      if (arrow) button.style.gridArea = control.name;
      element(arrow ? "directions" : "actions").append(button);
      this.#buttons.set(button, control);
    }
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
