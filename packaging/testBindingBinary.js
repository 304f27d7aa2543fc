// Takes the place of node-llama-cpp's file of this name in a package. The original tries a binary by starting Electron
// as Node, which a fuse forbids, so every binary would fail. macOS never asks.

/**
 * The CPU build runs anywhere, and the model has a process of its own to crash in. An untried GPU build is not used.
 * @param {string} _binary
 * @param {string | undefined} _backends
 * @param {string | false} gpu
 * @returns {boolean}
 */
export function testBindingBinary(_binary, _backends, gpu) {
  return gpu === false;
}
