// Plays exported games in headless Chromium. docs/sharing.md says how to run it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

const built = join(import.meta.dirname, "../../target/debug");
const ownReplay = join(import.meta.dirname, "game.replay");
const work = mkdtempSync(join(tmpdir(), "fastloop-web-"));
const run = (program, ...words) => execFileSync(join(built, program), words, { encoding: "utf8", maxBuffer: 1 << 28 });

const pages = [];
const server = createServer((request, response) => {
  const page = pages[parseInt(request.url.slice(1))];
  response.writeHead(page ? 200 : 404, { "content-type": "text/html" }).end(page && readFileSync(page));
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));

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
  if (!options.realClock) await page.addInitScript(takeOverTheClock);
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

const url = exported(ownReplay);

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
  const saved = await page.evaluate(() => JSON.parse(Object.values(localStorage)[0]));
  const values = { jumps: "3", drift: "1.0", story: '"é" "é" "é" ', "`list` jumps": "0,1,2,3," };
  assert.deepEqual(saved, { version: 1, values });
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
  // Playwright otherwise makes every frame believe that it has the focus.
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setFocusEmulationEnabled", { enabled: false });
  await page.setContent(`<iframe src="${url}" width="400" height="300"></iframe>`);
  const frame = page.frames()[1];
  await ready(frame);
  assert.equal(await frame.locator("#unfocused").isVisible(), true);
  await page.mouse.click(200, 150);
  assert.equal(await frame.locator("#unfocused").isVisible(), false);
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
  assert.match(await frame.locator("#note").textContent(), /cannot be saved/);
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

test("the page is under 1.5 MB gzipped", (t) => {
  const bytes = gzipSync(readFileSync(pages[0])).length;
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes < 1_500_000);
});
