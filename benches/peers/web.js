// Runs a compiled game in the web player, under Node, with nothing drawn.
// Usage: node web.js PLAYER.wasm PROGRAM INPUTS.json FRAMES STATE
// Prints: "web", microseconds of CPU a frame. The world after the last frame is written to STATE.

const { readFileSync, writeFileSync } = require("node:fs");

const [wasm, program, inputs, frames, state] = process.argv.slice(2);
/** @type {any} The functions of crates/player/src/exports.rs. */
const player = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(wasm))).exports;
/** @type {number[][]} For each frame, the numbers of the controls held. */
const held = JSON.parse(readFileSync(inputs, "utf8"));

const bytes = readFileSync(program);
const place = player.buffer_resize(bytes.length) >>> 0;
new Uint8Array(player.memory.buffer, place).set(bytes);
player.load();

/** @param {number} frame */
function run(frame) {
  for (const control of held[frame % held.length]) player.hold(control);
  player.run_frame(0, 0);
}

run(0);
const start = process.cpuUsage();
for (let frame = 1; frame < Number(frames); frame++) run(frame);
const { user, system } = process.cpuUsage(start);
player.state();
writeFileSync(state, new Uint8Array(player.memory.buffer, player.buffer_start() >>> 0, player.buffer_length()));
console.log("web", ((user + system) / (Number(frames) - 1)).toFixed(3), "state");
