import { createRequire } from 'node:module';
import { constants } from 'node:os';
import path from 'node:path';

/** glibc's flag, which Node does not name. */
const RTLD_NODELETE = 0x1000;

/**
 * Electron replaces `malloc` with Chromium's, which kills the process on an aligned allocation over 1 GiB. On Linux,
 * ggml makes such allocations for weights and context. Loading its base library first, bound to its own dependencies,
 * gives it glibc's allocator. That library frees whatever it allocates, so the two heaps never mix.
 */
export function giveGgmlTheSystemAllocator(): void {
  if (process.platform !== 'linux') return;
  const build = `linux-${process.arch}`;
  const entry = createRequire(__filename).resolve(`@node-llama-cpp/${build}`);
  // Loaded as ggml's dependency, it would be bound the same way, and C++ objects do pass between libraries.
  keepLoaded('libstdc++.so.6', 0);
  keepLoaded(path.join(entry, '..', '..', 'bins', build, 'libggml-base.so'), constants.dlopen.RTLD_DEEPBIND);
}

function keepLoaded(library: string, flags: number): void {
  try {
    process.dlopen({ exports: {} }, library, constants.dlopen.RTLD_NOW | RTLD_NODELETE | flags);
  } catch (error) {
    // Node objects that it is no add-on, but only after loading it.
    if (!(error instanceof Error && error.message.includes('did not self-register'))) throw error;
  }
}
