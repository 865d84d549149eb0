// Shows the game on the page's canvas: through WebGL where there is a GPU, and otherwise from software.

const QUAD_INPUTS = 5;
const INPUT_BYTES = 16;
const QUAD_BYTES = QUAD_INPUTS * INPUT_BYTES;
/** Drivers that have no GPU. They draw more slowly than our own software does. */
const PRETENDERS = /llvmpipe|softpipe|SwiftShader|Software Renderer|Basic Render/;

/** The page's canvas stays a plain one. Once it had given a WebGL context, it could never take software's picture. */
class GameScreen {
  #machine;
  #context;
  #gpu;

  /**
   * @param {HTMLCanvasElement} canvas It has the size of the game's screen.
   * @param {Machine} machine
   */
  constructor(canvas, machine) {
    this.#machine = machine;
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.#gpu = Gpu.open(canvas.width, canvas.height, machine);
  }

  draw() {
    if (this.#gpu?.draw()) return this.#context.drawImage(this.#gpu.canvas, 0, 0);
    this.#machine.calls.draw();
    this.#context.putImageData(new ImageData(this.#machine.bytes(), this.#context.canvas.width), 0, 0);
  }
}

/** Plays meshes on a canvas of its own, by the same calls as `opengl.rs` in the editor. */
class Gpu {
  #gl;
  #machine;
  #isReady = false;
  #isAtlasLost = true;
  #longestTexture = 0;

  /**
   * @param {number} width
   * @param {number} height
   * @param {Machine} machine
   * @returns {Gpu | null}
   */
  static open(width, height, machine) {
    const asked = new URLSearchParams(location.search).get("draw");
    if (asked === "software") return null;
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
    if (!gl) return null;
    const driver = gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
    return asked === "gpu" || !PRETENDERS.test(driver) ? new Gpu(canvas, gl, machine) : null;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {WebGL2RenderingContext} gl
   * @param {Machine} machine
   */
  constructor(canvas, gl, machine) {
    this.canvas = canvas;
    this.#gl = gl;
    this.#machine = machine;
    canvas.addEventListener("webglcontextlost", (event) => {
      // This asks for it back.
      event.preventDefault();
      this.#isReady = false;
    });
    canvas.addEventListener("webglcontextrestored", () => this.#prepare());
    this.#prepare();
  }

  #prepare() {
    const gl = this.#gl;
    const { width, height } = this.canvas;
    const program = gl.createProgram();
    for (const [isFragment, kind] of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].entries()) {
      const shader = gl.createShader(kind);
      if (!shader || !program) return;
      this.#machine.calls.shader(isFragment);
      gl.shaderSource(shader, `#version 300 es\n${this.#machine.text()}`);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    const isWhole = gl.drawingBufferWidth === width && gl.drawingBufferHeight === height;
    if (!isWhole || !gl.getProgramParameter(program, gl.LINK_STATUS)) return;
    gl.useProgram(program);
    gl.uniform3f(gl.getUniformLocation(program, "screen"), width, height, -1);
    gl.viewport(0, 0, width, height);
    gl.enable(gl.BLEND);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    for (let input = 0; input < QUAD_INPUTS; input++) {
      gl.enableVertexAttribArray(input);
      gl.vertexAttribDivisor(input, 1);
    }
    this.#longestTexture = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    this.#isAtlasLost = true;
    this.#isReady = true;
  }

  /** Gives whether its canvas now has the picture. */
  draw() {
    const gl = this.#gl;
    if (!this.#isReady || gl.isContextLost()) return false;
    if (!this.#machine.calls.mesh(this.#longestTexture, Number(this.#isAtlasLost))) return false;
    this.#isAtlasLost = false;
    const mesh = new MeshReader(this.#machine.bytes());
    this.#isReady = this.#patchAtlas(mesh);
    if (this.#isReady) this.#drawQuads(mesh);
    return this.#isReady && !gl.isContextLost();
  }

  /** Gives whether there was memory for it. @param {MeshReader} mesh */
  #patchAtlas(mesh) {
    const gl = this.#gl;
    const [atlasWidth, atlasHeight, patches] = mesh.numbers(3);
    if (atlasWidth > 0) {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, atlasWidth, atlasHeight, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      if (gl.getError() === gl.OUT_OF_MEMORY) return false;
    }
    for (let patch = 0; patch < patches; patch++) {
      const [left, top, width, height] = mesh.numbers(4);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, left, top, width, height, gl.RGBA, gl.UNSIGNED_BYTE, mesh.bytes(4 * width * height));
    }
    return true;
  }

  /** @param {MeshReader} mesh */
  #drawQuads(mesh) {
    const gl = this.#gl;
    // In the order of `Blending`.
    const blendings = [
      [gl.FUNC_ADD, gl.ONE, gl.ONE_MINUS_SRC_ALPHA],
      [gl.FUNC_REVERSE_SUBTRACT, gl.ONE, gl.ONE],
      [gl.FUNC_ADD, gl.ZERO, gl.ONE_MINUS_SRC_COLOR],
    ];
    const [background, quads] = mesh.numbers(2);
    gl.clearColor((background >> 16) / 255, ((background >> 8) & 255) / 255, (background & 255) / 255, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.bufferData(gl.ARRAY_BUFFER, mesh.bytes(quads * QUAD_BYTES), gl.STREAM_DRAW);
    const [batches] = mesh.numbers(1);
    for (let batch = 0, start = 0; batch < batches; batch++) {
      const [blending, count] = mesh.numbers(2);
      const [equation, over, under] = blendings[blending];
      gl.blendEquationSeparate(equation, gl.FUNC_ADD);
      gl.blendFuncSeparate(over, under, gl.ZERO, gl.ONE);
      for (let input = 0; input < QUAD_INPUTS; input++) {
        gl.vertexAttribPointer(input, 4, gl.FLOAT, false, QUAD_BYTES, start + input * INPUT_BYTES);
      }
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
      start += count * QUAD_BYTES;
    }
  }
}

/** Reads what `write` in src/exports/meshes.rs has written. */
class MeshReader {
  #view;
  #at = 0;

  /** @param {Uint8ClampedArray} bytes */
  constructor(bytes) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** @param {number} length */
  numbers(length) {
    const start = this.#skip(4 * length);
    return Array.from({ length }, (_, at) => this.#view.getInt32(start + 4 * at, true));
  }

  /** @param {number} length */
  bytes(length) {
    return new Uint8Array(this.#view.buffer, this.#view.byteOffset + this.#skip(length), length);
  }

  /** Gives where they start. @param {number} bytes */
  #skip(bytes) {
    this.#at += bytes;
    return this.#at - bytes;
  }
}
