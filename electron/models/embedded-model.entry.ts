// The utility process that runs a GGUF model, so that neither its work nor a crash in it touches the main process.
import type { FromEmbedded, ToEmbedded } from './embedded-protocol.ts';
import { complete, load } from './llama.ts';
import { giveGgmlTheSystemAllocator } from './system-allocator.ts';

const loading = Promise.resolve()
  .then(giveGgmlTheSystemAllocator)
  .then(() => load(process.argv.at(-1) ?? ''));
const running = new Map<number, AbortController>();

function reply(message: FromEmbedded): void {
  running.delete(message.id);
  process.parentPort.postMessage(message);
}

// A failure to load is reported in reply to each request.
loading.catch(() => {});

process.parentPort.on('message', ({ data: { id, request } }: { data: ToEmbedded }) => {
  if (!request) return running.get(id)?.abort();
  const abort = new AbortController();
  running.set(id, abort);
  loading
    .then((loaded) => complete(loaded, request, abort.signal))
    .then(
      (completion) => reply({ id, completion }),
      (error: Error) => reply({ id, error: error.message }),
    );
});
