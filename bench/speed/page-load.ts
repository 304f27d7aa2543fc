// The servers run here. In the app they would share a thread with the guards, and slow only the guarded side.
import { authority } from '../../e2e/support/certificates.ts';
import { ElectronProcess } from './electron-process.ts';
import type { LoadJob, LoadTimes } from './in-app/page-load.ts';
import { serveGallery, type Gallery } from './pages/gallery.ts';
import { medianOf, ownRow, type Row } from './results.ts';

/** An ordinary round trip on the web. */
const LATENCY_MS = 40;
const TARGET = { ratio: 1.1 };
const MIXED = { styles: 10, scripts: 30, images: 159 };
const IMAGES = { styles: 0, scripts: 0, images: 1000 };

interface SetUp extends Gallery {
  readonly name: string;
  readonly judged?: boolean;
}

const SET_UPS: Readonly<Record<LoadJob['tab'], readonly SetUp[]>> = {
  task: [
    { ...MIXED, name: 'HTTP/1.1, instant replies', secure: false, delayMs: 0 },
    { ...MIXED, name: 'HTTPS, instant replies', secure: true, delayMs: 0 },
    { ...MIXED, name: `HTTPS, ${LATENCY_MS} ms replies`, secure: true, delayMs: LATENCY_MS, judged: true },
  ],
  user: [
    { ...IMAGES, name: '1,000 images, HTTP/1.1', secure: false, delayMs: 0, judged: true },
    { ...IMAGES, name: `1,000 images, HTTPS, ${LATENCY_MS} ms`, secure: true, delayMs: LATENCY_MS, judged: true },
  ],
};

async function measure(name: string, tab: LoadJob['tab']): Promise<Row[]> {
  const rows: Row[] = [];
  for (const setUp of SET_UPS[tab]) {
    const site = await serveGallery(setUp);
    const job: LoadJob = { tab, url: site.url, scripts: setUp.scripts, authority: (await authority).cert };
    const app = new ElectronProcess('speed-app', 'page-load', job);
    const { guarded, plain, bare } = await app.message<LoadTimes>().finally(() => app.close().then(site.stop));
    const baseline = medianOf(plain) ?? undefined;
    rows.push(
      ownRow(name, setUp.name, guarded, { baseline, ...(setUp.judged && { target: TARGET }) }),
      ownRow(`${name}-floor`, setUp.name, bare, { baseline }),
    );
  }
  return rows;
}

export const measurePageLoad = (): Promise<Row[]> => measure('page-load', 'task');
export const measureOwnTabs = (): Promise<Row[]> => measure('own-tabs', 'user');
