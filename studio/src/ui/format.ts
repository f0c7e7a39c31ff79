import { tickSeconds } from "../model/run";

/** With as many digits as a person wants to read. */
export function figure(value: number | null | undefined): string {
  if (value == null || Number.isNaN(value)) return "–";
  const digits =
    Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return value.toLocaleString("en", digits);
}

export function clock(tick: number): string {
  const hundredths = Math.round(tick * tickSeconds.value * 100);
  const seconds = ((hundredths % 6000) / 100).toFixed(2).padStart(5, "0");
  return `${Math.floor(hundredths / 6000)}:${seconds}`;
}

export function duration(seconds: number): string {
  if (seconds >= 1e-3) return `${figure(seconds * 1e3)} ms`;
  return seconds >= 1e-6 ? `${figure(seconds * 1e6)} µs` : `${figure(seconds * 1e9)} ns`;
}

/** `hot_dog_stand` as `Hot dog stand`. */
export function words(name: string): string {
  return sentence(name.replaceAll("_", " "));
}

export const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count: number, noun: string) =>
  `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

export const clamp = (value: number, low = 0, high = 1) => Math.max(low, Math.min(value, high));

export const percent = (share: number) => `${(clamp(share) * 100).toFixed(3)}%`;

/** 1, 2 or 5 times a power of ten, and at least `least`. */
export function roundUp(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return ([1, 2, 5].find((factor) => factor * power >= least) ?? 10) * power;
}
