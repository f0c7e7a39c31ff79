// Runs the real `wits` on a copy of an example, with a page on it.

import { test as base, expect, type Page } from "@playwright/test";
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

import { Frame } from "../src/api/frame";
import type { Control, Scene, State } from "../src/api/types";

export const wits = resolve(process.env.WITS ?? "../build/release/bin/wits");

export class Studio {
  readonly folder = mkdtempSync(join(tmpdir(), "wits-studio-"));
  address = new URL("http://127.0.0.1:0");
  /** What the console may show in this test. */
  excused = /^$/;
  private server: ChildProcess | undefined;

  constructor(readonly page: Page) {}

  copy(example: string): void {
    cpSync(join("../examples", example), this.folder, { recursive: true });
  }

  read(file: string): string {
    return readFileSync(join(this.folder, file), "utf8");
  }

  write(file: string, text: string): void {
    writeFileSync(join(this.folder, file), text);
  }

  /** On the port that it had before, if it ran before. */
  async serve(...words: string[]): Promise<void> {
    const all = [...words, "--no-open", "--port", this.address.port];
    const server = spawn(wits, all, { stdio: ["ignore", "pipe", "pipe"] });
    let complaints = "";
    server.stderr.on("data", (bytes: Buffer) => (complaints += bytes.toString()));
    this.server = server;
    for await (const line of createInterface(server.stdout)) {
      const printed = /http:\/\/\S+/.exec(line)?.[0];
      if (printed) return void (this.address = new URL(printed));
    }
    throw new Error(`wits printed no address\n${complaints}`);
  }

  run(...options: string[]): Promise<void> {
    return this.serve("run", this.folder, "--studio", "--paused", ...options);
  }

  async visit(): Promise<void> {
    await this.page.goto(this.address.href);
    await expect(this.page.getByRole("heading", { name: "Populations" })).toBeVisible();
  }

  async open(example: string, ...options: string[]): Promise<void> {
    this.copy(example);
    await this.run(...options);
    await this.visit();
  }

  async stop(): Promise<void> {
    if (this.server?.kill()) await once(this.server, "exit");
    this.server = undefined;
  }

  private api(path: string, body?: unknown): Promise<Response> {
    return fetch(new URL(`/api/${path}`, this.address), {
      method: body ? "POST" : "GET",
      body: body ? JSON.stringify(body) : undefined,
      headers: {
        Authorization: `Bearer ${this.address.hash.replace("#token=", "")}`,
        "Content-Type": "application/json",
      },
    });
  }

  async json<T>(path: string, body?: unknown): Promise<T> {
    return (await (await this.api(path, body)).json()) as T;
  }

  /** Steps without the page, which is quicker than waiting, and exact. */
  async advance(ticks: number): Promise<void> {
    const { tick } = await this.json<State>("control", { step: ticks } satisfies Control);
    await expect(this.clock).toHaveText(new RegExp(`tick ${tick}$`));
  }

  /** The agents of a kind, or those of them that are doing an action. */
  async agents(kind: string, action?: string) {
    const { kinds, actions } = await this.json<Scene>("scene");
    const { figures } = new Frame(await (await this.api("frame")).arrayBuffer());
    return figures.filter(
      (one) => kinds[one.kind]?.name === kind && (!action || actions[one.action]?.name === action),
    );
  }

  /** Where a place is on the map, while all of that is shown. */
  async spot(x: number, z: number) {
    const [width = 1, depth = 1] = (await this.json<Scene>("scene")).size ?? [];
    const view = (await this.map.boundingBox()) ?? { width: 0, height: 0 };
    const zoom = Math.min((view.width - 32) / width, (view.height - 96) / depth);
    return {
      x: view.width / 2 + (x - width / 2) * zoom,
      y: view.height / 2 + (z - depth / 2) * zoom,
    };
  }

  async clickMap(x: number, z: number): Promise<void> {
    await this.map.click({ position: await this.spot(x, z) });
  }

  /** Finds agents, and selects the first. */
  async pick(search: string): Promise<void> {
    await this.tab("Agents").click();
    await this.page.getByLabel("Find agents").fill(search);
    await this.page.getByLabel("Found agents").getByRole("button").first().click();
    await this.page.getByLabel("Find agents").clear();
  }

  tab(name: string) {
    return this.page.getByRole("tab", { name: new RegExp(`^${name}`) });
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  get map() {
    return this.page.getByRole("application", { name: "Map" });
  }

  get clock() {
    return this.page.getByRole("timer");
  }

  get edits() {
    return this.page.getByRole("status", { name: "Edits" });
  }

  get text() {
    return this.page.getByRole("textbox", { name: /^Text of/ });
  }

  get explanation() {
    return this.page.getByRole("region", { name: "Explanation" });
  }
}

export const test = base.extend<{ studio: Studio }>({
  studio: async ({ page }, use) => {
    const studio = new Studio(page);
    const errors: string[] = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    await use(studio);
    await page.goto("about:blank").catch(() => undefined);
    await studio.stop();
    rmSync(studio.folder, { recursive: true });
    expect(errors.filter((error) => !studio.excused.test(error))).toEqual([]);
  },
});

export { expect };
