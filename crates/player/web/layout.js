// The canvas in its window, and the full-screen button beside it.

/**
 * @param {DOMRect} one
 * @param {DOMRect} other
 * @returns {boolean}
 */
function overlap(one, other) {
  return one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Settings} settings
 */
function layOut(canvas, { width, height, readsPointer, controls }) {
  Object.assign(canvas, { width, height });
  canvas.style.setProperty("--aspect", String(width / height));

  const button = element("full-screen");
  button.hidden = !document.fullscreenEnabled;
  // With the focus, it would be pressed by the game's Space and Enter.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen().catch(() => note("This browser will not go full screen."));
  });

  const usesMouse = readsPointer || controls.some(({ name }) => name.endsWith("mouse"));
  const follow = () => {
    const box = canvas.getBoundingClientRect();
    // Shrunk without smoothing, a picture loses whole rows.
    canvas.classList.toggle("shrunk", Math.round(box.width * devicePixelRatio) < width);
    button.classList.toggle("in-the-way", usesMouse && overlap(box, button.getBoundingClientRect()));
  };
  new ResizeObserver(follow).observe(element("room"));
  addEventListener("resize", follow);
}
