import { Ban, Check, Minus, Play, SkipForward, X } from "lucide-preact";

import type { Standing } from "../api/insight";

const icons = {
  unseen: Minus,
  running: Play,
  succeeded: Check,
  failed: X,
  skipped: SkipForward,
  halted: Ban,
};

export const standingText = (is: Standing) => (is === "unseen" ? "not seen to run" : is);

export function StandingIcon({ is }: { is: Standing }) {
  const Icon = icons[is];
  return <Icon class={`is ${is}`} size={12} strokeWidth={2.6} aria-label={standingText(is)} />;
}
