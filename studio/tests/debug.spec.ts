import { execFileSync } from "node:child_process";
import { join } from "node:path";

import type { Figure } from "../src/api/frame";
import { expect, test, wits, type Studio } from "./studio";

async function firstToFlee(studio: Studio): Promise<Figure> {
  for (let tries = 0; tries < 40; tries++) {
    await studio.advance(30);
    const [deer] = await studio.agents("deer", "flee");
    if (deer) return deer;
  }
  throw new Error("no deer fled");
}

test("a deer is selected, and rewinding tells why it fled", async ({ studio, page }) => {
  await studio.open("deer", "--agents", "60", "--set", "wolves=12");
  const deer = await firstToFlee(studio);
  await studio.clickMap(deer.x, deer.z);
  await expect(page.getByRole("heading", { name: `deer ${deer.index}` })).toBeVisible();
  await studio.advance(300);

  await page.getByRole("group", { name: "Actions" }).getByText("flee").first().click();
  await expect(page.getByText("In the past")).toBeVisible();
  await expect(studio.explanation.getByRole("heading")).toContainText("flee, in escape");
  await expect(studio.explanation).toContainText(/hunter != none is true|alarmed is true/);
  await expect(studio.explanation).toContainText(/'(vision|hearing)' won/);
  await expect(page.getByRole("treeitem", { name: "running flee" })).toBeVisible();

  await page.getByRole("treeitem", { name: /die$/ }).click();
  await expect(studio.explanation).toContainText("Why not");
  await expect(studio.explanation).toContainText("bite.pending is false");

  await page.getByRole("slider", { name: "Time" }).press("ArrowLeft");
  await expect(page.getByRole("treeitem", { name: "running flee" })).toBeHidden();
  await studio.button("Back to now").click();
  await studio.map.click({ button: "right" });
  await expect(page.getByText("Select an agent to read its mind")).toBeVisible();
});

test("breakpoints pause on an expression and on a node", async ({ studio, page }) => {
  await studio.open("deer", "--agents", "60", "--set", "wolves=12");
  const condition = page.getByLabel("Pause when");
  await condition.fill("startld");
  await condition.press("Enter");
  await expect(page.getByRole("region", { name: "Breakpoints" }).getByRole("alert")).toContainText(
    "startld",
  );
  await studio.button("Remove the breakpoint on startld").click();
  await expect(page.getByText("Type a condition")).toBeVisible();
  await condition.fill("startled");
  await condition.press("Enter");
  await studio.button("Run").click();
  await expect(page.getByText("At a breakpoint")).toBeVisible();
  await studio.tab("Memory").click();
  await expect(page.getByRole("row", { name: /^startled true/ })).toBeVisible();
  await studio.button("Remove the breakpoint on startled").click();

  await page.getByRole("treeitem", { name: /flee$/ }).last().click();
  await studio.button("Break here").click();
  await page.getByTitle("Switch between the selected agent and any").click();
  await expect(studio.button("anyone")).toBeVisible();
  await studio.button("Run").click();
  await expect(page.getByLabel("hit")).toBeVisible();
  await expect(studio.explanation.getByRole("heading")).toContainText("flee, in escape");
});

test("the keyboard steps, pans, zooms and finds", async ({ studio, page }) => {
  await studio.open("deer", "--agents", "40");
  await page.keyboard.press(".");
  await expect(studio.clock).toContainText("tick 1");
  const picture = () => studio.map.evaluate((map) => (map as HTMLCanvasElement).toDataURL());
  const whole = await picture();
  for (const key of ["d", "+"]) {
    await page.keyboard.press(key);
    await expect.poll(picture).not.toBe(whole);
    await page.keyboard.press("0");
    await expect.poll(picture).toBe(whole);
  }
  await page.keyboard.press("/");
  await expect(page.getByLabel("Find agents")).toBeFocused();
  await page.keyboard.type("prey == none");
  const wolves = await studio.agents("wolf");
  await expect(page.getByLabel("Found agents").getByRole("button")).toHaveCount(wolves.length);
});

test("a profile lists costly nodes and branches that never ran", async ({ studio, page }) => {
  await studio.open("deer", "--agents", "40", "--set", "wolves=0");
  await studio.tab("Profile").click();
  await studio.button("Start profiling").click();
  await expect(page.getByText("Waiting for steps")).toBeVisible();
  await studio.advance(60);
  await expect(page.getByLabel("Costliest nodes of deer")).toContainText("sense 'sight'");
  await expect(page.getByLabel("Branches of deer that never ran")).toContainText("'fall'");
});

test("a recording is played, scrubbed and questioned", async ({ studio, page }) => {
  studio.copy("deer");
  const recording = join(studio.folder, "run.witsrec");
  execFileSync(wits, [
    "run",
    studio.folder,
    "--agents",
    "40",
    "--ticks",
    "120",
    "--record",
    recording,
  ]);
  await studio.serve("studio", recording);
  await studio.visit();
  await studio.button("Run").click();
  await expect(studio.clock).toContainText("tick 120");
  await page.getByRole("slider", { name: "Time" }).press("Shift+ArrowLeft");
  await expect(studio.clock).toContainText("tick 60");
  await studio.pick("deer eat");
  await expect(studio.explanation.getByRole("heading")).toContainText("eat, in main");
});
