import { signal } from "@preact/signals";

import { Unreachable } from "../api/client";

export const notice = signal<{ text: string; good: boolean } | null>(null);

let fading: ReturnType<typeof setTimeout> | undefined;

export function tell(text: string, good = true): void {
  notice.value = { text, good };
  clearTimeout(fading);
  fading = setTimeout(() => (notice.value = null), good ? 2500 : 6000);
}

export function report(error: unknown): void {
  if (error instanceof Unreachable) return;
  tell(error instanceof Error ? error.message : String(error), false);
}
