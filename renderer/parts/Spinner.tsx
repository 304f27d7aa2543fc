import { LoaderCircle, type LucideProps } from 'lucide-react';
import { useEffect, useRef, type ReactElement } from 'react';

const STILL_MS = 500;
const STEP_MS = 200;
const STEP_DEGREES = 45;

/**
 * Turns late and in steps, because without a GPU each frame is taken from the page that is loading. A CSS animation would
 * run sixty frames a second even between its steps.
 */
export function Spinner(props: LucideProps): ReactElement {
  const icon = useRef<SVGSVGElement>(null);
  useEffect(() => {
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) return undefined;
    let steps = 0;
    let timer = setTimeout(function turn() {
      icon.current?.style.setProperty('rotate', `${++steps * STEP_DEGREES}deg`);
      timer = setTimeout(turn, STEP_MS);
    }, STILL_MS);
    return () => clearTimeout(timer);
  }, []);
  return <LoaderCircle ref={icon} {...props} />;
}
