// Preferences that hold for every view.

import { effect, type Signal, signal } from "@preact/signals";

/** A value that outlives a reload, where the browser allows storage. */
export function remembered<Value>(key: string, initial: Value): Signal<Value> {
  const value = signal(initial);
  const name = `cuber-1-${key}`;
  const unlessBlocked = (use: () => void) => {
    try {
      use();
    } catch {}
  };
  unlessBlocked(() => {
    value.value = JSON.parse(localStorage.getItem(name) ?? "null") ?? initial;
  });
  effect(() => {
    const text = JSON.stringify(value.value);
    unlessBlocked(() => localStorage.setItem(name, text));
  });
  return value;
}

export const showLetters = remembered("letters", false);
/** Whether to dim the pieces that the present phase ignores. */
export const dimming = remembered("dimming", true);

const calm = matchMedia("(prefers-reduced-motion: reduce)");
export const reducedMotion = signal(calm.matches);
calm.onchange = () => {
  reducedMotion.value = calm.matches;
};
