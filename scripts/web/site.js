// Uses the editor's site in headless Chromium, as a user would. docs/releasing.md says how to run it.
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join, resolve } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const site = resolve(process.env.SITE ?? "");
assert.ok(existsSync(join(site, "editor")), "Set SITE to the folder that scripts/build-site.sh made.");
const repository = join(import.meta.dirname, "../..");
const work = mkdtempSync(join(tmpdir(), "fastloop-site-"));

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const PATIENCE_MILLISECONDS = 40_000;
const HIGHER_JUMP = '\n+ always\n    - set jump str("Player Body") to 14\n';

// Below the top, as on most hosts.
const server = createServer((request, response) => {
  const file = join(site, new URL(request.url, "http://site").pathname.replace("/tools/", "").replace(/^$/, "index.html"));
  if (!existsSync(file)) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" }).end(readFileSync(file));
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const origin = `http://127.0.0.1:${server.address().port}`;
const address = `${origin}/tools/`;

const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync),
  args: ["--enable-unsafe-swiftshader", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(async () => {
  await browser.close();
  server.close();
  rmSync(work, { recursive: true });
});

/** Of all the browser's processes together. */
async function processorSeconds() {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

/** A browser's profile: its tabs share their storage. */
async function newUser(t) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const user = await browser.newContext({ viewport: { width: 800, height: 450 }, permissions });
  user.setDefaultTimeout(PATIENCE_MILLISECONDS);
  const errors = [];
  user.on("weberror", (error) => errors.push(error.error()));
  t.after(async () => {
    await user.close();
    assert.deepEqual(errors, []);
  });
  return user;
}

const endsWith = (status, text) => status.sheets.some((sheet) => sheet.endsWith(text));

class Tab {
  static async open(user, url = address) {
    const tab = Object.assign(new Tab(), { page: await user.newPage() });
    await tab.page.goto(url);
    return tab;
  }

  /** Gives the editor's status once `holds` is true of it. */
  async until(holds) {
    const end = Date.now() + PATIENCE_MILLISECONDS;
    for (;;) {
      const status = await this.page.evaluate(() => window.fastloop?.status());
      if (status && holds(status)) return status;
      assert.ok(Date.now() < end, `never ${holds} in ${JSON.stringify({ ...status, sheets: undefined })}`);
      await sleep(50);
    }
  }

  settle() {
    return this.page.evaluate(async () => {
      for (let picture = 0; picture < 4; picture++) await new Promise(requestAnimationFrame);
      return window.fastloop.status();
    });
  }

  async press(keys) {
    await this.page.keyboard.press(keys);
    return this.settle();
  }

  /** A game that runs keeps software WebGL busy. */
  async pause(frame = 1) {
    await this.until((status) => status.frame >= frame);
    return this.press("F5");
  }

  async command(name) {
    await this.press("Control+p");
    await this.page.keyboard.insertText(name);
    await this.settle();
    await this.press("Enter");
  }

  async append(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    for (const keys of ["Control+5", "Control+End", "Control+v"]) await this.press(keys);
    return this.until((status) => endsWith(status, text));
  }

  async saveAs(name) {
    await this.press("Control+s");
    await this.page.keyboard.insertText(name);
    await this.settle();
    await this.press("Enter");
    return this.until((status) => status.game === `/games/${name}/game.sheet`);
  }

  async download(deed) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), deed()]);
    const path = join(work, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  async drop(path) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, x: 30, y: 400, data: { items: [], files: [path], dragOperationsMask: 1 } });
    }
  }

  message(words) {
    return this.page.getByRole("alert").getByText(words);
  }
}

test("change the jump, step back, reload, follow a shared link, export and play", async (t) => {
  const tab = Object.assign(new Tab(), { page: await (await newUser(t)).newPage() });
  const before = await processorSeconds();
  await tab.page.goto(address);
  await tab.until((status) => status.frame > 0);
  const [waited, worked] = [await tab.page.evaluate(() => performance.now() / 1000), (await processorSeconds()) - before];
  t.diagnostic(`playing after ${waited.toFixed(1)} s, with ${worked.toFixed(1)} s of processor time`);

  const standing = await tab.pause(30);
  await tab.page.keyboard.down("Space");
  for (let frame = 0; frame < 5; frame++) await tab.press("F6");
  await tab.page.keyboard.up("Space");
  const jumping = await tab.until((status) => status.frame === standing.frame + 5);
  const risen = ({ positions }) => Math.max(...positions.map(([, y], at) => standing.positions[at][1] - y));
  assert.ok(risen(jumping) > 0);

  await tab.append(HIGHER_JUMP);
  const higher = await tab.until((status) => status.frame === jumping.frame && risen(status) > risen(jumping));
  await tab.press("Shift+F6");
  const back = await tab.until((status) => status.frame === higher.frame - 1);
  assert.ok(0 < risen(back) && risen(back) < risen(higher));

  await tab.command("Share a link");
  await tab.page.getByRole("button", { name: "Copy the link" }).click();
  await tab.page.getByRole("button", { name: "Copied" }).waitFor();
  const link = await tab.page.evaluate(() => navigator.clipboard.readText());
  t.diagnostic(`the link has ${link.length} characters`);

  await tab.page.reload();
  const reloaded = await tab.until((status) => endsWith(status, HIGHER_JUMP));
  assert.deepEqual([reloaded.isUnsaved, reloaded.hasDialog], [true, false]);
  await tab.page.close();

  const friend = await Tab.open(await newUser(t), link);
  const followed = await friend.until((status) => status.game.startsWith("/games/") && status.frame === back.frame);
  assert.deepEqual([followed.positions, followed.frames], [back.positions, higher.frame]);

  await friend.command("Export");
  const exported = await friend.download(() => friend.press("Enter"));
  await friend.page.goto(pathToFileURL(exported).href);
  const canvas = friend.page.locator("canvas");
  await canvas.click();
  // The hero is all that has its colour.
  const top = () =>
    canvas.evaluate((canvas) => {
      const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const at = new Uint32Array(data.buffer).indexOf(0xff0b1d4a);
      return at < 0 ? NaN : (Math.floor(at / width) * 224) / height;
    });
  const end = Date.now() + PATIENCE_MILLISECONDS;
  while (!((await top()) >= 174)) assert.ok(Date.now() < end, "the hero lands");
  await friend.page.keyboard.down("Space");
  while (!((await top()) < 150)) assert.ok(Date.now() < end, "the hero jumps");
});

test("every example and template passes its replays", async (t) => {
  for (const folder of ["examples", "templates"]) {
    for (const name of readdirSync(join(repository, folder))) {
      const game = `${folder}/${name}/game.sheet`;
      if (!existsSync(join(repository, game))) continue;
      const replays = readdirSync(join(repository, folder, name)).filter((file) => file.endsWith(".replay"));
      const user = await newUser(t);
      await user.addInitScript((game) => location.host && sessionStorage.setItem("fastloop-editor-game", game), game);
      const tab = await Tab.open(user);
      assert.equal((await tab.pause()).game, game);
      await tab.command("Run all tests");
      const { tests } = await tab.until(({ tests }) => tests.length > 0 && !tests.some((it) => /: (Waiting|NotRun)$/.test(it)));
      assert.deepEqual(tests.map((it) => it.replace(/: Passed .*/, ".replay")).sort(), replays.sort());
      await tab.page.close();
    }
  }
});

test("two tabs share a game, and lose nothing of it", async (t) => {
  const user = await newUser(t);
  const first = await Tab.open(user);
  await first.pause();
  await first.saveAs("Ours");
  await first.until((status) => status.isStored);
  const second = await Tab.open(user);
  assert.equal((await second.pause()).game, "/games/Ours/game.sheet");

  await second.append("// second\n");
  await second.press("Control+s");
  await first.until((status) => endsWith(status, "// second\n") && !status.isUnsaved);

  // The first tab hears nothing of this save, as if both were at one moment.
  await second.page.evaluate(() => (BroadcastChannel.prototype.postMessage = () => {}));
  await second.append("// sooner\n");
  await second.press("Control+s");
  await second.until((status) => status.isStored && !status.isUnsaved);
  await first.append("// later\n");
  await first.press("Control+s");
  const aside = /\/games\/\S+sheet/.exec(await first.message("Another tab saved").textContent())[0];
  await first.until((status) => endsWith(status, "// sooner\n"));
  const zip = await first.download(() => first.command("Download as zip"));
  assert.ok(readFileSync(zip).includes(aside.replace("/games/", "")));

  await second.append("// unsaved\n");
  await second.page.goto("about:blank");
  await second.page.close();
  await first.page.close();
  const third = await Tab.open(user);
  await third.until((status) => status.hasDialog);
  await third.press("Enter");
  await third.until((status) => endsWith(status, "// unsaved\n"));
});

test("full storage is told of, and the game gets out as a zip and in again", async (t) => {
  const user = await newUser(t);
  const page = await user.newPage();
  const session = await user.newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  const tab = await Tab.open(user);
  await tab.pause();
  await tab.append("// kept\n");
  await tab.saveAs("Big");
  await tab.message("storage is full").waitFor();
  const zip = await tab.download(() => tab.page.getByRole("button", { name: "Download the game" }).click());
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await tab.message("storage is full").waitFor({ state: "detached" });
  await tab.until((status) => status.isStored);

  const other = await Tab.open(await newUser(t));
  await other.pause();
  await other.drop(zip);
  await other.until((status) => status.game === "/games/Big/game.sheet" && endsWith(status, "// kept\n"));
});

test("refused storage is told of, and leaving asks first", async (t) => {
  const user = await newUser(t);
  await user.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  const tab = await Tab.open(user);
  await tab.message("does not let the page keep anything").waitFor();
  await tab.pause();
  await tab.append("// at risk\n");
  const [dialog] = await Promise.all([tab.page.waitForEvent("dialog"), tab.page.close({ runBeforeUnload: true })]);
  assert.equal(dialog.type(), "beforeunload");
  await dialog.accept();
});

test("a stopped editor comes back with another game, and offers the unsaved work", async (t) => {
  const tab = await Tab.open(await newUser(t));
  await tab.pause();
  await tab.saveAs("Heavy");
  await tab.append("// unsaved\n");
  await tab.page.evaluate(() => dispatchEvent(new ErrorEvent("error", { error: new WebAssembly.RuntimeError() })));
  await Promise.all([tab.page.waitForEvent("load"), tab.page.getByRole("button", { name: "with the tutorial" }).click()]);
  await tab.until((status) => status.game.startsWith("examples/") && status.hasDialog);
  await tab.press("Enter");
  await tab.until((status) => status.game === "/games/Heavy/game.sheet" && endsWith(status, "// unsaved\n"));
});

test("a dropped folder opens, and its music is heard", async (t) => {
  const user = await newUser(t);
  await user.addInitScript(() => {
    const start = AudioBufferSourceNode.prototype.start;
    window.loudest = 0;
    AudioBufferSourceNode.prototype.start = function (when) {
      window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
      start.call(this, when);
    };
  });
  const folder = join(work, "Tune");
  cpSync(join(repository, "scripts/web/tone.ogg"), join(folder, "sounds/tone.ogg"));
  writeFileSync(join(folder, "game.sheet"), 'screen 32 x 32\n+ run this event once\n    - play music "sounds/tone.ogg"\n');
  const tab = await Tab.open(user);
  await tab.pause();
  await tab.drop(folder);
  await tab.until((status) => status.game === "/games/Tune/game.sheet");
  await tab.page.waitForFunction(() => window.loudest > 0.05);
});
