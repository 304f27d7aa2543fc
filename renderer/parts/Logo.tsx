import type { ReactElement } from 'react';

export function Logo(): ReactElement {
  return (
    <svg className="logo" viewBox="0 0 24 24" aria-hidden>
      <rect width="24" height="24" rx="6.5" />
      <path d="M6.5 10.5l3.5 3.5 7.5-7.5M6.5 18h11" />
    </svg>
  );
}
