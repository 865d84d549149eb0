// Plays exported games in headless Chromium. docs/releasing.md says how to run it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { checkDrawing } from "./drawing.js";

const repository = join(import.meta.dirname, "../..");
const built = resolve(repository, process.env.CARGO_TARGET_DIR ?? "target", "debug");
const ownReplay = join(import.meta.dirname, "game.replay");
const work = mkdtempSync(join(tmpdir(), "fastloop-web-"));
const run = (program, ...words) => execFileSync(join(built, program), words, { encoding: "utf8", maxBuffer: 1 << 28 });

const pages = [];
/** The answer to an address that ends in `?half`, which has been sent half of its page. */
let halfSent;
const server = createServer((request, response) => {
  const page = pages[parseInt(request.url.slice(1))];
  const bytes = page && readFileSync(page);
  response.writeHead(page ? 200 : 404, { "content-type": "text/html" });
  if (request.url.endsWith("?half")) (halfSent = response).write(bytes.subarray(0, bytes.length / 2));
  else response.end(bytes);
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));

const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(async () => {
  await browser.close();
  server.close();
  rmSync(work, { recursive: true });
});

function exported(game) {
  const folder = join(work, String(pages.length));
  run("fastloop", "export", game, "-o", folder);
  return `http://127.0.0.1:${server.address().port}/${pages.push(join(folder, "index.html")) - 1}/`;
}

function exportedSheet(text) {
  const sheet = join(work, `${pages.length}.sheet`);
  writeFileSync(sheet, text);
  return exported(sheet);
}

/** The page runs a frame only when `tick` is called, and notes each sound that it starts. */
function takeOverTheClock() {
  let now = 0;
  let next;
  window.requestAnimationFrame = (callback) => (next = callback);
  window.tick = (frames) => {
    const { rate } = JSON.parse(document.getElementById("settings").textContent);
    for (let frame = 0; frame < frames; frame++) next((now += 1000 / rate));
  };
  window.started = [];
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function () {
    window.started.push({ loop: this.loop, seconds: Math.round(this.buffer.duration * 10) / 10 });
    window.lastBuffer = this.buffer;
    start.call(this);
  };
}

async function open(t, url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 640, height: 480 }, ...options });
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  if (!options.realClock) await context.addInitScript(takeOverTheClock);
  if (options.before) await context.addInitScript(options.before);
  await page.goto(url);
  await ready(page);
  return page;
}

const ready = (page) => page.waitForFunction(() => window.fastloop, null, { polling: 50 });
const tick = (page, frames) => page.evaluate((frames) => window.tick(frames), frames);
const state = (page) => page.evaluate(() => window.fastloop.state());
const pixels = (page) =>
  page.evaluate(() => {
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return Array.from(data, (byte) => byte.toString(16).padStart(2, "0")).join("");
  });
async function hero(page) {
  const at = (await pixels(page)).match(/.{8}/g).indexOf("ff8800ff");
  return [at % 160, Math.floor(at / 160)];
}
const heroX = async (page) => (await hero(page))[0];

const saved = (page) => page.evaluate(() => JSON.parse(Object.values(localStorage)[0]).values);
const until = (page, condition) => page.waitForFunction(condition, null, { polling: 50 });
const boxes = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
const phone = (width, height) => ({ hasTouch: true, isMobile: true, viewport: { width, height } });
/** Gives a function that puts one finger at a point, or with no point lifts it. */
async function finger(page) {
  const session = await page.context().newCDPSession(page);
  let isDown = false;
  return async (x, y) => {
    const type = x === undefined ? "touchEnd" : isDown ? "touchMove" : "touchStart";
    isDown = x !== undefined;
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: isDown ? [{ x, y }] : [] });
    // Moves are handed to the page with its next picture.
    await page.waitForTimeout(200);
  };
}
/** Puts the game in a frame, under a field of the page's own, with the focus as a real browser has it. */
async function framed(page, address) {
  // Playwright otherwise makes every frame believe that it has the focus.
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setFocusEmulationEnabled", { enabled: false });
  await page.setContent(`<input><br><iframe src="${address}" width="400" height="300"></iframe>`);
  await ready(page.frames()[1]);
  return page.frames()[1];
}

const url = exported(ownReplay);
/** Its saved values tell what it has been given. */
const probe = exportedSheet(`title "Probe"
screen 160 x 120
saved global best
saved global lefts
saved global ups
saved global clicks
saved global resets
saved global pointed = ""
global score
+ player presses fire 3
    - add 1 to score
    - set best to max(best, score)
+ repeat while key "Left" pressed
    - add 1 to lefts
+ repeat while key "Up" pressed
    - add 1 to ups
+ player presses left mouse
    - add 1 to clicks
+ player presses key "R"
    - add 1 to resets
+ player presses key "Q"
    - end game
+ always
    - set pointed to str(mouse X) + " " + str(mouse Y)
`);
async function score(page, points) {
  for (let point = 0; point < points; point++) {
    await page.keyboard.press("Space");
    await tick(page, 2);
  }
}

for (const replay of [ownReplay, ...process.argv.slice(2)]) {
  test(`${replay} ends in exactly the native state`, async (t) => {
    const native = JSON.parse(run("examples/native_run", replay));
    const page = await open(t, `${exported(replay)}?seed=${native.seed}&level=${native.level}`);
    await page.evaluate((frames) => {
      const { controls } = JSON.parse(document.getElementById("settings").textContent);
      const canvas = document.querySelector("canvas");
      const box = canvas.getBoundingClientRect();
      const codes = { Shift: "ShiftLeft", Ctrl: "ControlLeft", Alt: "AltLeft" };
      const code = (key) => codes[key] ?? key.replace(/^[A-Z]$/, "Key$&").replace(/^(Up|Down|Left|Right)$/, "Arrow$&");
      for (const { held, pointer } of frames) {
        for (const { name, keys } of controls.filter(({ keys }) => keys.length > 0)) {
          dispatchEvent(new KeyboardEvent(held.includes(name) ? "keydown" : "keyup", { code: code(keys[0]) }));
        }
        canvas.dispatchEvent(new PointerEvent("pointermove", {
          clientX: box.left + ((pointer[0] + 0.5) * box.width) / canvas.width,
          clientY: box.top + ((pointer[1] + 0.5) * box.height) / canvas.height,
          buttons: held.includes("left mouse") + 2 * held.includes("right mouse"),
        }));
        window.tick(1);
      }
    }, native.frames);
    assert.equal(await state(page), native.state);
    assert.ok((await pixels(page)) === native.screen, "the screens differ");
  });
}

test("keys work on the real clock, from a server and from a file", async (t) => {
  for (const address of [url, pathToFileURL(pages[0]).href]) {
    const page = await open(t, address, { realClock: true });
    await page.keyboard.down("ArrowRight");
    for (const deadline = Date.now() + 20_000; (await heroX(page)) < 30; ) assert.ok(Date.now() < deadline);
    await page.goto("about:blank");
  }
});

test("a tap between two frames counts, and losing the focus lets go of keys", async (t) => {
  const page = await open(t, url);
  await page.keyboard.press("ArrowRight");
  await tick(page, 3);
  assert.equal(await heroX(page), 21);
  await page.keyboard.down("ArrowLeft");
  await tick(page, 3);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await tick(page, 3);
  assert.equal(await heroX(page), 18);
});

test("the title stays text", async (t) => {
  const page = await open(t, url);
  assert.equal(await page.title(), "</title><script>window.hacked = true</script> @@game@@ &amp; <!--");
  assert.equal(await page.evaluate(() => window.hacked), undefined);
});

test("music and effects play", async (t) => {
  const page = await open(t, url);
  await tick(page, 2);
  await page.keyboard.press("Shift");
  await tick(page, 30);
  assert.deepEqual(await page.evaluate(() => window.started), [{ loop: true, seconds: 0.5 }, { loop: false, seconds: 0.5 }]);
});

test("saved values outlast the page, and the end of the game", async (t) => {
  const page = await open(t, url);
  const jump = async () => {
    await page.keyboard.press("Shift");
    await tick(page, 2);
  };
  await jump();
  await page.reload();
  await ready(page);
  await jump();
  await page.keyboard.press("q");
  await tick(page, 2);
  await page.waitForFunction(() => document.activeElement.id === "again", null, { polling: 50 });
  await page.keyboard.press("Enter");
  assert.equal(await page.locator("#curtain").isHidden(), true);
  await jump();
  const stored = await page.evaluate(() => JSON.parse(Object.values(localStorage)[0]));
  const values = { jumps: "3", drift: "1.0", story: '"é" "é" "é" ', "`list` jumps": "0,1,2,3," };
  assert.deepEqual(stored, { version: 1, values });
});

test("a touch screen gets a button for each control that the game reads", async (t) => {
  const page = await open(t, url, { hasTouch: true, isMobile: true, viewport: { width: 390, height: 700 } });
  const names = await page.locator("[data-control]:visible").evaluateAll((all) => all.map((each) => each.dataset.control));
  assert.deepEqual(names, ["up", "left", "right", "fire 1", 'key "Q"']);
  const box = await page.locator("[data-control=right]").boundingBox();
  await page.touchscreen.tap(box.x + 20, box.y + 20);
  await tick(page, 2);
  assert.deepEqual(await hero(page), [21, 90]);
  await page.touchscreen.tap(box.x + 20, box.y - 20);
  await tick(page, 2);
  assert.deepEqual(await hero(page), [22, 89]);
});

test("a gamepad's stick and buttons work", async (t) => {
  const page = await open(t, url);
  await page.evaluate(() => {
    navigator.getGamepads = () => [null, { mapping: "standard", axes: [0.9, 0.1], buttons: { 12: { pressed: true } } }];
  });
  await tick(page, 3);
  assert.deepEqual(await hero(page), [23, 87]);
});

test("the first gamepad that is used is player 1's, and one of unknown layout holds nothing at rest", async (t) => {
  const page = await open(t, url);
  await page.evaluate(() => {
    window.pads = [
      { mapping: "", axes: [-1, -1], buttons: { 14: { pressed: true } } },
      { mapping: "standard", axes: [0, 0], buttons: [] },
      { mapping: "standard", axes: [0, 0], buttons: [] },
    ];
    navigator.getGamepads = () => window.pads;
  });
  await tick(page, 3);
  assert.deepEqual(await hero(page), [20, 90]);
  await page.evaluate(() => (window.pads[2].axes[0] = 1));
  await tick(page, 2);
  await page.evaluate(() => (window.pads[1].axes[1] = -1));
  await tick(page, 2);
  assert.deepEqual(await hero(page), [24, 90]);
});

test("a gamepad can play again, but not by a button that is held from the game", async (t) => {
  const page = await open(t, url);
  const hold = async (pressed, frames) => {
    await page.evaluate((pressed) => {
      navigator.getGamepads = () => [{ mapping: "standard", axes: [0, 0], buttons: [{ pressed }] }];
    }, pressed);
    await tick(page, frames);
  };
  await page.keyboard.press("q");
  await hold(true, 90);
  assert.equal(await page.locator("#curtain").isVisible(), true);
  await hold(false, 1);
  await hold(true, 1);
  assert.equal(await page.locator("#curtain").isHidden(), true);
});

test("in a frame, it asks for a click until it has the keys", async (t) => {
  const page = await open(t, url);
  const frame = await framed(page, url);
  assert.equal(await frame.locator("#unfocused").isVisible(), true);
  await page.mouse.click(200, 150);
  assert.equal(await frame.locator("#unfocused").isVisible(), false);
  await tick(frame, 1);
  const before = await heroX(frame);
  await page.keyboard.press("ArrowLeft");
  await tick(frame, 1);
  assert.equal(await heroX(frame), before - 1);
});

test("each kind of sound file has the length that it has on the desktop", async (t) => {
  const lengths = { "tone.ogg": 88_200, "tiny.ogg": 441, "tone.mp3": 11_025, "tone.flac": 11_025, "ima.wav": 11_252 };
  for (const [name, length] of Object.entries(lengths)) {
    const sheet = join(work, `${name}.sheet`);
    writeFileSync(join(work, name), readFileSync(join(import.meta.dirname, "../../tests/media/sounds", name)));
    writeFileSync(sheet, `+ start of level\n    - play music "${name}"\n`);
    const page = await open(t, exported(sheet));
    await tick(page, 2);
    const heard = await page.evaluate(() => {
      const samples = window.lastBuffer.getChannelData(1);
      return { length: samples.length, isLoud: samples.some((sample) => sample > 0.4) };
    });
    assert.deepEqual(heard, { length, isLoud: true }, name);
  }
});

test("it plays on in a frame that may not save", async (t) => {
  const page = await open(t, url);
  await page.setContent(`<iframe sandbox="allow-scripts" src="${url}" width="400" height="300"></iframe>`);
  const frame = page.frames()[1];
  await ready(frame);
  assert.match(await frame.locator("#note").textContent(), /^Progress cannot be saved, as the browser does not allow it here\. [^:]*$/);
  await page.mouse.click(200, 250);
  await tick(frame, 1);
  await page.keyboard.down("ArrowRight");
  const before = await heroX(frame);
  await tick(frame, 2);
  assert.equal(await heroX(frame), before + 2);
});

test("it keeps its shape as the window changes, and goes full screen", async (t) => {
  const page = await open(t, url);
  await page.setViewportSize({ width: 1000, height: 300 });
  assert.deepEqual(await page.locator("canvas").boundingBox(), { x: 300, y: 0, width: 400, height: 300 });
  await page.mouse.click(300 + 50.5 * 2.5, 275);
  await tick(page, 1);
  assert.equal(await heroX(page), 50);
  await page.mouse.click(975, 25);
  await page.waitForFunction(() => document.fullscreenElement, null, { polling: 50 });
});

test("leaving full screen lets go of keys", async (t) => {
  const page = await open(t, url, { viewport: { width: 1000, height: 300 } });
  await page.mouse.click(975, 25);
  await until(page, () => document.fullscreenElement);
  await page.keyboard.down("ArrowRight");
  await tick(page, 2);
  await page.evaluate(() => new Promise((left) => ((document.onfullscreenchange = () => left()), document.exitFullscreen())));
  await tick(page, 5);
  assert.equal(await heroX(page), 22);
});

test("a second tab does not lower a best score, or undo any other value", async (t) => {
  const first = await open(t, probe);
  const second = await first.context().newPage();
  await second.goto(probe);
  await ready(second);
  await second.evaluate(() => addEventListener("storage", ({ newValue }) => (window.heard = newValue)));
  await first.keyboard.press("r");
  await score(first, 3);
  await until(second, () => window.heard?.includes('"best":"3"'));
  await score(second, 1);
  await second.keyboard.press("ArrowLeft");
  await tick(second, 2);
  assert.deepEqual(await saved(second), { best: "3", lefts: "1", resets: "1", pointed: "0 0" });
  await score(second, 3);
  assert.equal((await saved(second)).best, "4");
});

test("Rock Sweeper's title shows the best score after a reload", async (t) => {
  const page = await open(t, exported(join(repository, "examples/sweeper")));
  const save = JSON.stringify({ version: 1, values: { "best score": "4321" } });
  await page.evaluate((save) => localStorage.setItem("fastloop:Rock Sweeper", save), save);
  await page.reload();
  await ready(page);
  await tick(page, 2);
  assert.ok((await state(page)).includes("Best 4321"));
});

test("on a phone, either way up, no button covers the game or leaves the window", async (t) => {
  const keys = [..."ABCDEFGHIJKL"].map((key) => `+ player presses key "${key}"\n    - do nothing\n`).join("");
  for (const game of [exported(join(repository, "examples/lantern")), exportedSheet(keys)]) {
    for (const [width, height] of [[844, 390], [568, 320], [390, 844]]) {
      const page = await open(t, game, phone(width, height));
      const [screen] = await boxes(page, "#screen");
      const buttons = await boxes(page, "[data-control]:visible");
      assert.ok(buttons.length >= 5 && screen.width >= width / 2, `${screen.width} of ${width}`);
      for (const { left, top, right, bottom } of buttons) {
        assert.ok(right <= screen.left || left >= screen.right || top >= screen.bottom);
        assert.ok(left >= 0 && top >= 0 && right <= width && bottom <= height);
      }
    }
  }
});

test("a game that reads the arrow keys gets a pad", async (t) => {
  const page = await open(t, probe, phone(844, 390));
  assert.deepEqual(await page.locator("#directions > :visible").allTextContents(), ["\u25b2", "\u25c0\ufe0e"]);
  const [left] = await boxes(page, "[data-control=left]");
  await page.touchscreen.tap(left.x + 20, left.y + 20);
  await tick(page, 2);
  assert.deepEqual(await saved(page), { lefts: "1", pointed: "0 0" });
});

test("a thumb that drifts off its button runs on, until it lifts or reaches another", async (t) => {
  const page = await open(t, url, phone(844, 390));
  const [right] = await boxes(page, "[data-control=right]");
  const [left] = await boxes(page, "[data-control=left]");
  const [touch, y] = [await finger(page), right.y + 30];
  const places = [];
  for (const point of [[right.x + 30, y], [right.right + 40, y], [right.x - 3, y], [right.x + 30, right.bottom + 3], [left.x + 9, y], []]) {
    await touch(...point);
    await tick(page, 1);
    places.push(await heroX(page));
  }
  assert.deepEqual(places, [21, 22, 23, 24, 23, 23]);
});

test("a touch button names its key as the player's keyboard does", async (t) => {
  const before = () => (navigator.keyboard.getLayoutMap = async () => new Map([["KeyQ", "a"]]));
  const page = await open(t, url, { ...phone(844, 390), before });
  assert.deepEqual(await page.locator("#actions > *").allTextContents(), ["Shift", "A"]);
});

test("a click in the game's corner is the game's", async (t) => {
  const page = await open(t, probe);
  await page.mouse.click(618, 22);
  await tick(page, 1);
  assert.deepEqual(await saved(page), { clicks: "1", pointed: "154 5" });
  const withoutMouse = await open(t, exportedSheet("screen 160 x 120"));
  assert.equal(await withoutMouse.locator("#full-screen").isVisible(), true);
});

test("keys reach the game while a button of the page has the focus", async (t) => {
  const page = await open(t, probe, { viewport: { width: 1000, height: 300 } });
  await page.locator("#full-screen").focus();
  await score(page, 1);
  assert.equal((await saved(page)).best, "1");
  assert.equal(await page.evaluate(() => document.fullscreenElement), null);
});

test("the end of a game leaves the focus with the page around it", async (t) => {
  const page = await open(t, url);
  const frame = await framed(page, probe);
  await page.mouse.click(200, 150);
  await page.keyboard.press("q");
  await page.locator("input").click();
  await tick(frame, 2);
  assert.equal(await frame.locator("#again").isVisible(), true);
  await page.waitForTimeout(1500);
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "INPUT");
});

test("it shows how much has loaded, and says if the rest does not come", async (t) => {
  for (const stop of [() => halfSent.end(), () => halfSent.destroy()]) {
    const page = await open(t, url);
    assert.equal(await page.locator("#loading").isHidden(), true);
    await page.goto(`${url}?half`, { waitUntil: "commit" });
    await until(page, () => document.querySelector("progress")?.position > 0.3);
    assert.equal(await page.getByText("Loading…").isVisible(), true);
    assert.ok((await page.evaluate(() => document.querySelector("progress").position)) < 0.6);
    stop();
    await until(page, () => document.body.innerText.includes("has stopped loading"));
  }
});

test("a page that is damaged says so in plain words", async (t) => {
  const page = await open(t, url);
  const damaged = join(work, "damaged.html");
  writeFileSync(damaged, readFileSync(pages[0], "utf8").replace("H4sI", "AAAA"));
  await page.goto(pathToFileURL(damaged).href);
  await until(page, () => !document.getElementById("curtain").hidden);
  assert.equal((await page.locator("body").innerText()).trim(), "The game cannot start. Reload the page, or try an up-to-date browser.");
});

test("full or damaged storage is told in plain words, and left as it is", async (t) => {
  const fill = () => {
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(String(size), "x".repeat(size));
      } catch {
        // A smaller piece may still fit.
      }
    }
  };
  const damage = () => localStorage.setItem("fastloop:Probe", "{oops");
  for (const [before, why, kept] of [[fill, "storage is full", null], [damage, "game is damaged", "{oops"]]) {
    const page = await open(t, probe, { before });
    await score(page, 2);
    const note = await page.locator("#note").textContent();
    assert.ok(note.includes(why) && !note.includes("Error"), note);
    assert.equal(await page.evaluate(() => localStorage.getItem("fastloop:Probe")), kept);
  }
});

test("a stopped game names the line, and none of the author's folders", async (t) => {
  const page = await open(t, exportedSheet('+ always\n    - call "again"\n+ on call "again"\n    - call "again"\n'));
  await tick(page, 1);
  assert.match(await page.locator("#message").textContent(), /^The game has stopped: .* 1,000, at \d+\.sheet:4\.$/);
});

test("below the game's size, no row of pixels vanishes", async (t) => {
  const rows = Array.from({ length: 30 }, (_, row) => `    place "Line" at 0, ${10 + row * 13}\n`).join("");
  const game = exportedSheet(`screen 400 x 400\nbackground #000000\nobject "Line" 400 x 1\n    colour #ffffff\nend object\nlevel "Lines"\n${rows}end level\n`);
  for (const size of [370, 290, 210, 130]) {
    const page = await open(t, game, { viewport: { width: size, height: size } });
    await tick(page, 1);
    const shot = await page.screenshot({ clip: { x: 20, y: 0, width: 1, height: size } });
    const lines = await page.evaluate(async (bytes) => {
      const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(1, picture.height).getContext("2d");
      context.drawImage(picture, 0, 0);
      const lit = context.getImageData(0, 0, 1, picture.height).data.filter((_, at) => at % 4 === 0).map((red) => red > 20);
      return lit.filter((isLit, at) => isLit && !lit[at - 1]).length;
    }, [...shot]);
    assert.equal(lines, 30, `at ${size} pixels`);
  }
});

test("outside the canvas, the pointer follows along its edge", async (t) => {
  const page = await open(t, probe, { viewport: { width: 1000, height: 240 } });
  for (const [x, y, pointed] of [[500, 120, "80 60"], [100, 50, "0 25"], [900, 200, "159 100"]]) {
    await page.mouse.move(x, y);
    await tick(page, 1);
    assert.equal((await saved(page)).pointed, pointed);
  }
});

test("Ctrl+R is the browser's, unless the game reads both keys", async (t) => {
  const isSwallowed = (page) =>
    page.evaluate(() => !dispatchEvent(new KeyboardEvent("keydown", { code: "KeyR", ctrlKey: true, cancelable: true })));
  const page = await open(t, probe);
  assert.equal(await isSwallowed(page), false);
  await tick(page, 1);
  assert.equal((await saved(page)).resets, undefined);
  for (const [control, expected] of [["any key", false], ['key "R"', true]]) {
    const game = exportedSheet(`+ player presses fire 2\n+ player presses ${control}\n    - do nothing\n`);
    assert.equal(await isSwallowed(await open(t, game)), expected, control);
  }
});

checkDrawing(exported, open);

test("the page is under 1.5 MB gzipped", (t) => {
  const bytes = gzipSync(readFileSync(pages[0])).length;
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes < 1_500_000);
});
