import { Info, ShieldCheck, TriangleAlert } from 'lucide-react';
import type { Card } from '../../policy/card.ts';
import type { Mark } from '../parts/Badge.tsx';

const ROUTINE: Mark = { tone: 'accent', icon: ShieldCheck, label: 'Your approval is needed' };
const CALM: Mark = { tone: 'caution', icon: Info, label: 'Check this before you approve' };
const ALARMING: Mark = { tone: 'danger', icon: TriangleAlert, label: 'Warning: this may not be what you asked for' };

/** An elevated card is calm only if it has reasons and every one of them is expected in honest use. */
export function riskOf({ elevated, reasons }: Card): Mark {
  if (!elevated) return ROUTINE;
  return reasons.length > 0 && reasons.every((reason) => reason.calm) ? CALM : ALARMING;
}
