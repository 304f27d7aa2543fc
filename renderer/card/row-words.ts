import { Bookmark, Bot, Check, Eye, EyeOff, Globe, History, KeyRound } from 'lucide-react';
import type { Card, CardRow, Source } from '../../policy/card.ts';
import type { Mark } from '../parts/Badge.tsx';

export const SOURCES: Record<Source, Mark> = {
  task: { tone: 'good', icon: Check, label: 'From your task' },
  remembered: { tone: 'good', icon: Bookmark, label: 'Remembered by you' },
  typed: { tone: 'neutral', icon: Bot, label: 'Typed by the agent' },
  shown: { tone: 'neutral', icon: Eye, label: 'Shown on the page' },
  hidden: { tone: 'neutral', icon: EyeOff, label: 'Hidden' },
  'other-site': { tone: 'caution', icon: Globe, label: 'Read on another site' },
  secret: { tone: 'neutral', icon: KeyRound, label: 'Your secret' },
  earlier: { tone: 'neutral', icon: History, label: 'From an earlier step' },
};

export const ROLES: Partial<Record<CardRow['role'], string>> = {
  recipient: 'Recipient',
  amount: 'Amount',
  file: 'File',
};

/** The rows that have one of these roles, role by role, and the flagged ones first. */
export function rowsOf(card: Card, ...roles: CardRow['role'][]): CardRow[] {
  return roles.flatMap((role) =>
    card.rows.filter((row) => row.role === role).toSorted((a, b) => Number(b.flagged ?? 0) - Number(a.flagged ?? 0)),
  );
}
