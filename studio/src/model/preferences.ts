import { effect, signal, type Signal } from "@preact/signals";

/** A setting that this browser keeps from one run to the next. */
function kept<T extends string | number | boolean>(name: string, first: T): Signal<T> {
  const stored = localStorage.getItem(`wits.${name}`);
  const setting = signal(stored === null ? first : (JSON.parse(stored) as T));
  effect(() => {
    if (stored !== null || setting.value !== first)
      localStorage.setItem(`wits.${name}`, JSON.stringify(setting.value));
    else localStorage.removeItem(`wits.${name}`);
  });
  return setting;
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;

export const theme = kept<"light" | "dark">("theme", prefersDark ? "dark" : "light");
export const deskWidth = kept<number>("desk", Math.round(innerWidth * 0.42));
export const timeHeight = kept<number>("time", 160);
export const graphHeight = kept<number>("graph", Math.round(innerHeight * 0.38));
export const toolsHeight = kept<number>("tools", Math.round(innerHeight * 0.42));
export const showCones = kept<boolean>("cones", false);
export const showTrails = kept<boolean>("trails", true);

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

/** A colour of the theme, for what is drawn on a canvas. */
export function themeColor(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

export const sideTab = signal<"Agents" | "Play">("Agents");
export const deskTab = signal<"Mind" | "Edit" | "Profile">("Mind");
export const helpOpen = signal(false);
