import type { WebContents } from 'electron';

export type ZoomStep = 'in' | 'out' | 'reset';

const FACTORS = [0.5, 0.67, 0.75, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3];
const ROUNDING = 0.005;

export function stepZoom(contents: WebContents, step: ZoomStep): void {
  const now = contents.getZoomFactor();
  const next = {
    in: FACTORS.find((factor) => factor > now + ROUNDING),
    out: FACTORS.findLast((factor) => factor < now - ROUNDING),
    reset: 1,
  };
  contents.setZoomFactor(next[step] ?? now);
}
