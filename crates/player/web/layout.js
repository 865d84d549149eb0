// The canvas in its window, and the full-screen button beside it.

/**
 * @param {DOMRect} one
 * @param {DOMRect} other
 * @returns {boolean}
 */
function overlap(one, other) {
  return one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
}

/** A browser that shrinks a picture skips rows, unless it is to exactly half. So a stand-in is made by halves. */
class Shrinker {
  /** @type {HTMLCanvasElement[]} Each is half of the one before, and the last is twice as large as it is shown. */
  #steps = [];
  #canvas;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
  }

  /** @param {DOMRect} box The canvas's. */
  fit(box) {
    this.#steps.at(-1)?.remove();
    this.#steps = [];
    let [width, height] = [box.width, box.height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
    while (width < this.#canvas.width) {
      [width, height] = [2 * width, 2 * height];
      this.#steps.unshift(Object.assign(document.createElement("canvas"), { width, height, className: "shrunk" }));
    }
    this.#canvas.after(...this.#steps.slice(-1));
    this.draw();
  }

  /** Call after the canvas is drawn. */
  draw() {
    let source = this.#canvas;
    for (const step of this.#steps) {
      step.getContext("2d", { alpha: false })?.drawImage(source, 0, 0, step.width, step.height);
      source = step;
    }
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Settings} settings
 * @returns {Shrinker}
 */
function layOut(canvas, { width, height, readsPointer, controls }) {
  Object.assign(canvas, { width, height });
  element("room").style.setProperty("--aspect", String(width / height));

  const button = element("full-screen");
  button.hidden = !document.fullscreenEnabled;
  // With the focus, it would be pressed by the game's Space and Enter.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen().catch(() => note("This browser will not go full screen."));
  });

  const usesMouse = readsPointer || controls.some(({ name }) => name.endsWith("mouse"));
  const shrinker = new Shrinker(canvas);
  const follow = () => {
    const box = canvas.getBoundingClientRect();
    shrinker.fit(box);
    button.classList.toggle("in-the-way", usesMouse && overlap(box, button.getBoundingClientRect()));
  };
  new ResizeObserver(follow).observe(element("room"));
  addEventListener("resize", follow);
  return shrinker;
}
