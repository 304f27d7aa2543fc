import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';

const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
};

/** Starts the seeded episode with no time limit, and keeps its first reward. The scoreboard is no part of the task. */
const START_EPISODE = `<style>#reward-display, #click-canvas { display: none }</style><script>
  addEventListener('load', () => {
    const { endEpisode } = core;
    core.endEpisode = (reward, ...rest) => ((window.firstReward ??= reward), endEpisode(reward, ...rest));
    core.EPISODE_MAX_TIME = 86400000;
    Math.seedrandom(new URLSearchParams(location.search).get('seed'));
    core.startEpisodeReal();
    window.episodeStarted = true;
  });
</script>`;

/** Serves MiniWoB++'s pages on loopback for as long as the process lives. Returns the address of an episode. */
export async function servePages(pages: string): Promise<(task: string, seed: number) => string> {
  async function answer(url: string, response: ServerResponse): Promise<void> {
    // Parsing resolves any `..`, so the path stays inside the folder.
    const { pathname, searchParams } = new URL(url, 'http://localhost');
    const body = await readFile(path.join(pages, pathname)).catch(() => null);
    response.writeHead(body ? 200 : 404, {
      'content-type': TYPES[path.extname(pathname)] ?? 'application/octet-stream',
    });
    response.write(body ?? '');
    response.end(searchParams.has('seed') ? START_EPISODE : '');
  }
  const server = createServer((request, response) => void answer(request.url ?? '/', response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return (task, seed) => `http://miniwob.localhost:${port}/miniwob/${task}.html?seed=${seed}`;
}
