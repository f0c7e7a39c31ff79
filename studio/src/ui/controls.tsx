import type { Signal } from "@preact/signals";
import { CircleAlert, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { arrows, drag } from "./drag";
import { clamp, percent } from "./format";

interface ButtonProps {
  label: string;
  icon?: LucideIcon;
  /** Shows only the icon. */
  bare?: boolean;
  keys?: string;
  pressed?: boolean;
  primary?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

export function Button({ label, icon: Icon, bare, keys, pressed, primary, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${bare ? "bare" : ""} ${primary ? "primary" : ""}`}
      aria-label={label}
      aria-pressed={pressed}
      title={keys ? `${label} (${keys})` : label}
      {...rest}
    >
      {Icon && <Icon size={15} />}
      {!bare && label}
    </button>
  );
}

interface TabsProps<T extends string> {
  label: string;
  names: readonly T[];
  chosen: T;
  onChoose: (name: T) => void;
  marks?: Partial<Record<T, ComponentChildren>>;
}

export function Tabs<T extends string>({ label, names, chosen, onChoose, marks }: TabsProps<T>) {
  const onKeyDown = (event: KeyboardEvent) => {
    const way = arrows[event.key]?.[0];
    const at = (names.indexOf(chosen) + (way ?? 0) + names.length) % names.length;
    if (!way || !names[at]) return;
    onChoose(names[at]);
    (event.currentTarget as HTMLElement).querySelectorAll("button")[at]?.focus();
  };
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {names.map((name) => (
        <button
          key={name}
          role="tab"
          aria-selected={name === chosen}
          tabIndex={name === chosen ? 0 : -1}
          onClick={() => onChoose(name)}
        >
          {name}
          {marks?.[name]}
        </button>
      ))}
    </div>
  );
}

interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  children?: ComponentChildren;
}

export function Empty({ icon: Icon, title, children }: EmptyProps) {
  return (
    <div class="empty">
      {Icon && <Icon size={28} strokeWidth={1.5} />}
      <h3>{title}</h3>
      {children}
    </div>
  );
}

export function Problem({ children }: { children: ComponentChildren }) {
  return (
    <p class="problem" role="alert">
      <CircleAlert size={14} />
      <span>{children}</span>
    </p>
  );
}

export function Swatch({ color, square }: { color: string | undefined; square?: boolean }) {
  return <i class={`swatch ${square ? "square" : ""}`} style={{ backgroundColor: color }} />;
}

export function Bar({ share }: { share: number }) {
  return (
    <span class="bar">
      <i style={{ width: percent(share || 0) }} />
    </span>
  );
}

interface SplitterProps {
  label: string;
  size: Signal<number>;
  /** The way in which dragging makes the size grow. */
  grows: [x: number, y: number];
}

export function Splitter({ label, size, grows: [x, y] }: SplitterProps) {
  const resize = (from: number, right: number, down: number) => {
    size.value = clamp(from + right * x + down * y, 90, (x ? innerWidth : innerHeight) * 0.75);
  };
  return (
    <div
      class="splitter"
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={x ? "vertical" : "horizontal"}
      aria-valuenow={size.value}
      onKeyDown={(event) => {
        const [right, down] = arrows[event.key] ?? [0, 0];
        resize(size.value, right * 24, down * 24);
      }}
      onPointerDown={(start) => {
        const from = size.value;
        start.preventDefault();
        drag(start, (now) => resize(from, now.x - start.x, now.y - start.y));
      }}
    />
  );
}

interface FieldProps {
  label: string;
  value: string;
  placeholder?: string;
  list?: string;
  /** Called on Enter, and when the field is left. */
  onCommit: (text: string) => void;
}

/** A text field that keeps what is being typed while the page around it changes. */
export function Field({ label, value, onCommit, ...rest }: FieldProps) {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <input
      class="code"
      aria-label={label}
      spellcheck={false}
      value={typed ?? value}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onChange={(event) => {
        setTyped(null);
        onCommit(event.currentTarget.value);
      }}
      {...rest}
    />
  );
}
