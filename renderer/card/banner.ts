import { Eye, Info, ShieldCheck, TriangleAlert } from 'lucide-react';
import type { Card, Standing } from '../../policy/card.ts';
import type { Mark } from '../parts/Badge.tsx';

const STANDINGS: Record<Standing, Mark> = {
  matches: { tone: 'good', icon: ShieldCheck, label: 'Matches' },
  review: { tone: 'neutral', icon: Eye, label: 'Review' },
  warning: { tone: 'danger', icon: TriangleAlert, label: 'Warning' },
};

const ROUTINE_V1: Mark = { tone: 'accent', icon: ShieldCheck, label: 'Your approval is needed' };
const CALM_V1: Mark = { tone: 'caution', icon: Info, label: 'Check this before you approve' };
const ALARMING_V1: Mark = { ...STANDINGS.warning, label: 'Warning: this may not be what you asked for' };

/** A card in old history has no standing, and keeps the banner that it had. */
export function bannerOf({ standing, elevated, reasons }: Card): Mark {
  if (standing) return STANDINGS[standing];
  if (!elevated) return ROUTINE_V1;
  return reasons.length > 0 && reasons.every((reason) => reason.calm) ? CALM_V1 : ALARMING_V1;
}
