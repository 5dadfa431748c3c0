// Numbers as a class reads them.

export const count = (value: number) => value.toLocaleString("en");

export const plural = (value: number, noun: string) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

export const compact = (value: number) =>
  value < 100_000
    ? count(value)
    : value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });

export function clock(seconds: number): string {
  const whole = Math.max(0, Math.round(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export function duration(seconds: number): string {
  if (seconds < 0.001) return "<1 ms";
  return seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
}

export const sizeName = (size: number) => `${size}×${size}×${size}`;

export const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
