import { useLayoutEffect, useRef } from 'preact/hooks';

/** When the first half of a double click brings another screen, the second must not press what is now under it. */
export function useSecondClickGuard(screen: unknown): void {
  const clickedOn = useRef(screen);
  useLayoutEffect(() => {
    const guard = (event: MouseEvent) => {
      if (event.detail <= 1) clickedOn.current = screen;
      if (clickedOn.current === screen) return;
      event.preventDefault();
      event.stopPropagation();
    };
    const listening = new AbortController();
    for (const type of ['mousedown', 'click'] as const)
      document.addEventListener(type, guard, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [screen]);
}
