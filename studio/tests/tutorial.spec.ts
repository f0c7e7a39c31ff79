import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { expect, test, wits } from "./studio";

const [motive, behaviour, branch = ""] = [
  ...readFileSync("../docs/tutorial.md", "utf8").matchAll(/```yaml\n([^]*?)```/g),
].map((block) => block[1]);

test("the tutorial's bug is made, found and mended", async ({ studio, page }) => {
  execFileSync(wits, ["new", studio.folder]);
  const brain = studio.read("deer.brain.yaml");
  await studio.run("--agents", "30", "--set", "wolves=0");
  await studio.visit();
  await studio.advance(2);
  await studio.pick("deer");
  await studio.tab("Edit").click();
  await studio.text.fill(brain.replace("behaviors:", `${motive}behaviors:`) + behaviour);
  await page.getByRole("treeitem", { name: "priority" }).click();
  await page.getByLabel("Add a node").fill(branch.trim());
  await page.getByLabel("Add a node").press("Enter");
  await expect(studio.edits).toHaveText("Live, not saved");
  await studio.advance(800);
  expect(await studio.agents("deer", "go_to")).toEqual([]);

  await studio.pick("water < 50");
  await studio.tab("Mind").click();
  await page.getByRole("treeitem", { name: /behaviour drink$/ }).click();
  await expect(studio.explanation).toContainText("Why not");
  await expect(studio.explanation).toContainText(
    /behaviour 'drink' is not running: '\w+' outranks it/,
  );
  await studio.button("Break here").click();

  await studio.tab("Edit").click();
  await page.getByRole("treeitem", { name: /^use drink/ }).click();
  await page.keyboard.press("Alt+ArrowUp");
  await page.keyboard.press("Control+s");
  await expect(studio.edits).toHaveText("Saved");
  const drink = page.getByRole("treeitem", { name: /behaviour drink breakpoint$/ });
  await studio.tab("Mind").click();
  await expect(page.getByRole("treeitem").filter({ hasText: /drink$|^random$/ })).toHaveText([
    /drink/,
    "random",
  ]);
  await expect(drink).toBeVisible();
  await studio.button("Run").click();
  await expect(page.getByLabel("hit")).toBeVisible();
  expect((await studio.agents("deer", "go_to")).length).toBeGreaterThan(15);
  const report = execFileSync(wits, ["run", studio.folder, "--agents", "5"], { encoding: "utf8" });
  expect(report).toMatch(/go_to +[1-9]/);
});
