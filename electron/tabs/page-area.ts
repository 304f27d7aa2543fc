import type { BrowserWindow, Rectangle } from 'electron';

/** The size of pages until the chrome has said where they go. */
const FIRST_MARGINS = { left: 0, top: 88, right: 400, bottom: 0 };

/**
 * The part of the window in which pages are drawn. It is kept as margins in the chrome's own pixels, so that a page
 * does not cover the side panel in the moment between a resize or zoom and the chrome's next report.
 */
export class PageArea {
  shown = false;
  readonly #window: BrowserWindow;
  #margins = FIRST_MARGINS;

  constructor(window: BrowserWindow) {
    this.#window = window;
  }

  set(area: Rectangle | null): void {
    this.shown = area !== null;
    if (!area) return;
    const { width, height, zoom } = this.#measure();
    this.#margins = {
      left: area.x,
      top: area.y,
      right: Math.max(0, width / zoom - area.x - area.width),
      bottom: Math.max(0, height / zoom - area.y - area.height),
    };
  }

  bounds(): Rectangle {
    const { width, height, zoom } = this.#measure();
    const { left, top, right, bottom } = this.#margins;
    const x = Math.round(left * zoom);
    const y = Math.round(top * zoom);
    return {
      x,
      y,
      width: Math.max(0, Math.round(width - right * zoom) - x),
      height: Math.max(0, Math.round(height - bottom * zoom) - y),
    };
  }

  #measure(): { width: number; height: number; zoom: number } {
    // The content view is exact, but has no size for the window's first half second.
    const view = this.#window.contentView.getBounds();
    return {
      ...(view.width > 0 ? view : this.#window.getContentBounds()),
      zoom: this.#window.webContents.getZoomFactor(),
    };
  }
}
