import { signal } from "@preact/signals";

const tokenName = "wits.token";

/** The token is kept for all tabs, so opening a new run's address reconnects the older ones. */
export function takeToken(address: string): boolean {
  const token = /token=([\w-]+)/.exec(address)?.[1];
  if (token) localStorage.setItem(tokenName, token);
  return token !== undefined;
}

export const link = signal<"connecting" | "open" | "lost" | "refused">("connecting");

/** The server is away, or does not know the token. The page as a whole tells of that. */
export class Unreachable extends Error {}

type Query = Record<string, string | number | string[] | null | undefined>;

function address(path: string, query: Query): string {
  const fields = new URLSearchParams();
  for (const [name, given] of Object.entries(query)) {
    for (const value of [given ?? []].flat()) fields.append(name, String(value));
  }
  return `api/${path}?${fields.toString()}`;
}

async function ask(path: string, query: Query, body?: unknown): Promise<ArrayBuffer> {
  const headers = {
    Authorization: `Bearer ${localStorage.getItem(tokenName) ?? ""}`,
    "Content-Type": "application/json",
  };
  const sending = body === undefined ? {} : { method: "POST", body: JSON.stringify(body) };
  let response, bytes;
  try {
    response = await fetch(address(path, query), { headers, cache: "no-store", ...sending });
    bytes = await response.arrayBuffer();
  } catch {
    link.value = "lost";
    throw new Unreachable();
  }
  if (response.status === 401 || response.status === 503) {
    link.value = response.status === 401 ? "refused" : "lost";
    throw new Unreachable();
  }
  if (!response.ok) throw new Error(`Wits refused ${path}: ${new TextDecoder().decode(bytes)}`);
  return bytes;
}

const decode = (bytes: ArrayBuffer): unknown => JSON.parse(new TextDecoder().decode(bytes));

export const getBytes = (path: string, query: Query) => ask(path, query);

/** A browser opens six connections. Slow answers must leave some for frames and commands. */
let freeTurns = 3;
const waiting: (() => void)[] = [];

export async function get<T>(path: string, query: Query = {}): Promise<T> {
  if (path === "state" || path === "scene") return decode(await ask(path, query)) as T;
  if (--freeTurns < 0) await new Promise<void>((go) => waiting.push(go));
  try {
    return decode(await ask(path, query)) as T;
  } finally {
    freeTurns++;
    waiting.shift()?.();
  }
}

export async function post<T>(path: string, body: unknown): Promise<T> {
  return decode(await ask(path, {}, body)) as T;
}
