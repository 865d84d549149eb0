// Buttons on a touch screen: one for each key, and each control of player 1, that the game reads.

/** @type {Record<string, string>} */
const ARROWS = { up: "\u25b2", down: "\u25bc", left: "\u25c0\ufe0e", right: "\u25b6\ufe0e" };
/** More than this many fire buttons and keys take another column. */
const ACTIONS_IN_A_COLUMN = 4;

/**
 * @typedef {object} TouchButton
 * @property {HTMLElement} face
 * @property {Control[]} controls A direction's may be both the joystick's and the arrow key's.
 */

/**
 * Each direction reaches outward without end, so a thumb can hold a diagonal, and need not stay on the pad.
 * @param {PointerEvent} event
 * @param {string} direction
 * @param {DOMRect} box Its button's.
 * @returns {boolean}
 */
function leans({ clientX: x, clientY: y }, direction, box) {
  return { up: y < box.bottom, down: y >= box.top, left: x < box.right, right: x >= box.left }[direction] ?? false;
}

class TouchButtons {
  /** @type {Map<string, TouchButton>} */
  #directions = new Map();
  /** @type {TouchButton[]} */
  #actions = [];

  /**
   * @param {Control[]} all
   * @param {(event: PointerEvent, controls: Control[]) => void} hold Told what a finger now holds.
   */
  constructor(all, hold) {
    for (const control of all.filter(({ name }) => !/^player|mouse$/.test(name))) {
      const direction = control.name.replace(/^key "(.*)"$/, "$1").toLowerCase();
      if (direction in ARROWS) this.#addDirection(direction, control);
      else this.#addAction(control);
    }
    const rows = Math.min(this.#actions.length, ACTIONS_IN_A_COLUMN);
    element("actions").style.setProperty("--rows", String(rows));
    element("actions").style.setProperty("--columns", String(Math.ceil(this.#actions.length / ACTIONS_IN_A_COLUMN)));
    this.#listen(element("directions"), (event) => this.#directionsAt(event), hold);
    this.#listen(element("actions"), (event) => this.#actionsAt(event), hold);
    this.#followLayout();
  }

  /** @param {Control[]} held */
  light(held) {
    for (const { face, controls } of [...this.#directions.values(), ...this.#actions]) {
      face.classList.toggle("held", controls.some((control) => held.includes(control)));
    }
  }

  /**
   * @param {string} direction
   * @param {Control} control
   */
  #addDirection(direction, control) {
    const button = this.#directions.get(direction) ?? { face: addFace("directions", direction), controls: [] };
    button.face.textContent = ARROWS[direction];
    button.face.style.gridArea = direction;
    button.controls.push(control);
    this.#directions.set(direction, button);
  }

  /** @param {Control} control */
  #addAction(control) {
    const face = addFace("actions", control.name);
    // A game's own instructions name keys, so the buttons do too.
    face.textContent = control.name === "any key" ? "Any" : (control.keys[0] ?? control.name);
    this.#actions.push({ face, controls: [control] });
  }

  /** Keys count by their place, so the one that a sheet calls W says Z on a French keyboard. */
  async #followLayout() {
    // Only some browsers tell, and none does inside another site's page.
    const layout = await /** @type {any} */ (navigator).keyboard?.getLayoutMap().catch(() => undefined);
    for (const { face } of this.#actions) {
      const letter = layout?.get(`Key${face.textContent}`);
      if (letter) face.textContent = letter.toUpperCase();
    }
  }

  /**
   * A thumb may slide from one button to the next. Between them, it keeps the last.
   * @param {HTMLElement} cluster
   * @param {(event: PointerEvent) => TouchButton[]} find
   * @param {(event: PointerEvent, controls: Control[]) => void} hold
   */
  #listen(cluster, find, hold) {
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const under = event.buttons ? find(event) : [];
      if (under.length > 0) hold(event, under.flatMap(({ controls }) => controls));
    };
    cluster.addEventListener("pointerdown", follow);
    cluster.addEventListener("pointermove", follow);
  }

  /** @param {PointerEvent} event */
  #directionsAt(event) {
    const held = [...this.#directions].filter(([way, { face }]) => leans(event, way, face.getBoundingClientRect()));
    return held.map(([, button]) => button);
  }

  /** @param {PointerEvent} event */
  #actionsAt({ clientX, clientY }) {
    return this.#actions.filter(({ face }) => overlap(face.getBoundingClientRect(), new DOMRect(clientX, clientY)));
  }
}

/**
 * @param {string} cluster
 * @param {string} name
 * @returns {HTMLElement}
 */
function addFace(cluster, name) {
  const face = document.createElement("div");
  face.dataset.control = name;
  return element(cluster).appendChild(face);
}
