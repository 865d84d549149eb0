// The part of check.js that compares what WebGL draws with the software picture.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

const sheet = join(import.meta.dirname, "../../crates/render/tests/meshes/everything.sheet");
/** A GPU rounds each translucent layer in its own way. */
const ROUNDING = 3;
/** Those whose middles lie within a float's error of a turned texel's edge. */
const MOST_STRAY_PIXELS = 8;

/** Notes the context that WebGL draws with, and how often it does. */
function watchWebGl() {
  const draw = WebGL2RenderingContext.prototype.drawArraysInstanced;
  window.draws = 0;
  WebGL2RenderingContext.prototype.drawArraysInstanced = function (...inputs) {
    Object.assign(window, { gl: this, draws: window.draws + 1 });
    draw.apply(this, inputs);
  };
}

function nextFrame() {
  window.draws = 0;
  window.tick(1);
  const canvas = document.querySelector("canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return { usedWebGl: window.draws > 0, pixels: btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join("")) };
}

/** `exported` and `open` are those of check.js. */
export function checkDrawing(exported, open) {
  test("WebGL draws the software picture, which stands in while the context is lost", async (t) => {
    const url = exported(sheet);
    // This browser has no GPU, so a page that is left to itself draws in software.
    const [page, exact] = [await open(t, `${url}?seed=1&draw=gpu`), await open(t, `${url}?seed=1`)];
    for (const each of [page, exact]) await each.evaluate(watchWebGl);
    let worst = 0;
    async function compare(frames, withWebGl) {
      for (let frame = 0; frame < frames; frame++) {
        const shown = await Promise.all([page.evaluate(nextFrame), exact.evaluate(nextFrame)]);
        assert.deepEqual(shown.map(({ usedWebGl }) => usedWebGl), [withWebGl, false]);
        const [one, other] = shown.map(({ pixels }) => Buffer.from(pixels, "base64"));
        const strays = new Set();
        one.forEach((byte, at) => Math.abs(byte - other[at]) > (withWebGl ? ROUNDING : 0) && strays.add(at >> 2));
        worst = Math.max(worst, strays.size);
        assert.ok(strays.size <= (withWebGl ? MOST_STRAY_PIXELS : 0), `${strays.size} pixels differ`);
      }
    }
    const change = (action, event) =>
      page.evaluate(([action, event]) => {
        window.loss ??= window.gl.getExtension("WEBGL_lose_context");
        const done = new Promise((resolve) => window.gl.canvas.addEventListener(event, () => resolve()));
        window.loss[action]();
        return done;
      }, [action, event]);

    await compare(24, true);
    await change("loseContext", "webglcontextlost");
    await compare(2, false);
    await change("restoreContext", "webglcontextrestored");
    await compare(4, true);
    t.diagnostic(`at most ${worst} pixels of a frame differ by more than ${ROUNDING} in 255`);
  });
}
