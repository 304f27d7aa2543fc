// One page of a PDF: a picture, drawn while it is near the screen, under its text and links.
import {
  PixelsPerInch,
  Util,
  type PageViewport,
  type PDFPageProxy,
  type RenderTask,
} from 'pdfjs-dist/legacy/build/pdf.mjs';
import { element } from './element.ts';

const MARGINS_PX = 48;
const MIN_WIDTH_PX = 600;
const MAX_CANVAS_PIXELS = 16_000_000;

const ruler = new OffscreenCanvas(1, 1).getContext('2d');

function place(box: HTMLElement, pixels: Record<string, number>): HTMLElement {
  for (const [property, value] of Object.entries(pixels)) box.style.setProperty(property, `${value}px`);
  return box;
}

/** PDF.js's own text layer makes a block of every fragment. Here a line stays one line, as a table's row must. */
async function linesOf(page: PDFPageProxy, viewport: PageViewport): Promise<HTMLElement[]> {
  const lines: HTMLElement[] = [];
  let line: { box: HTMLElement; baseline: number; end: number } | null = null;
  for (const item of (await page.getTextContent()).items) {
    if (!('str' in item) || !item.str) continue;
    const [, , skew = 0, height = 0, left = 0, baseline = 0]: number[] = Util.transform(
      viewport.transform,
      item.transform,
    );
    const size = Math.hypot(skew, height);
    const width = item.width * viewport.scale;
    if (!line || Math.abs(baseline - line.baseline) > size / 2 || left < line.end - size) {
      line = {
        box: place(element('div'), { left, top: baseline - size * 0.85, 'font-size': size }),
        baseline,
        end: left,
      };
      lines.push(line.box);
    }
    const gap = left - line.end;
    if (gap > size / 4)
      line.box.append(
        place(element('span', { textContent: ' ' }), { 'font-size': size, 'letter-spacing': gap - size * 0.28 }),
      );
    if (ruler) ruler.font = `${size}px sans-serif`;
    const spare = width - (ruler?.measureText(item.str).width ?? width);
    line.box.append(
      place(element('span', { textContent: item.str }), {
        'font-size': size,
        'letter-spacing': spare / item.str.length,
      }),
    );
    line.end = left + width;
  }
  return lines;
}

async function linksOf(page: PDFPageProxy, viewport: PageViewport): Promise<HTMLElement[]> {
  const annotations: { url?: string; rect: number[] }[] = await page.getAnnotations();
  return annotations.flatMap(({ url, rect: [x1 = 0, y1 = 0, x2 = 0, y2 = 0] }) => {
    if (!url || !/^(https?|mailto):/.test(url)) return [];
    const corners = [...viewport.convertToViewportPoint(x1, y1), ...viewport.convertToViewportPoint(x2, y2)];
    const [left = 0, top = 0, right = 0, bottom = 0] = Util.normalizeRect(corners);
    return place(element('a', { href: url, title: url }), { left, top, width: right - left, height: bottom - top });
  });
}

function drawWhileNear(page: PDFPageProxy, viewport: PageViewport, sheet: HTMLElement): void {
  const canvas = element('canvas', { width: 0, height: 0, ariaHidden: 'true' });
  sheet.prepend(canvas);
  let drawing: RenderTask | null = null;
  const onChange = (entries: IntersectionObserverEntry[]): void => {
    drawing?.cancel();
    canvas.width = canvas.height = 0;
    if (!entries.at(-1)?.isIntersecting) return;
    const density = Math.min(
      Math.max(2, devicePixelRatio),
      Math.sqrt(MAX_CANVAS_PIXELS / (viewport.width * viewport.height)),
    );
    const fine = viewport.clone({ scale: viewport.scale * density });
    Object.assign(canvas, { width: fine.width, height: fine.height });
    drawing = page.render({ canvas, viewport: fine });
    // It rejects when it is cancelled.
    drawing.promise.catch(() => {});
  };
  new IntersectionObserver(onChange, { root: document, rootMargin: '100%' }).observe(sheet);
}

/** Resolves with whether the page has any text. */
export async function addPage(page: PDFPageProxy, parent: HTMLElement): Promise<boolean> {
  const room = Math.max(MIN_WIDTH_PX, innerWidth - MARGINS_PX) / page.getViewport({ scale: 1 }).width;
  const viewport = page.getViewport({ scale: Math.min(PixelsPerInch.PDF_TO_CSS_UNITS, room) });
  const [lines, links] = await Promise.all([linesOf(page, viewport), linksOf(page, viewport)]);
  const sheet = place(element('section', {}, ...lines, ...links), { width: viewport.width, height: viewport.height });
  parent.append(element('h2', { textContent: `Page ${page.pageNumber}` }), sheet);
  drawWhileNear(page, viewport, sheet);
  return lines.length > 0;
}
