import { expect, test, type Studio } from "./studio";

const scene = `wits: 1
name: den
map: {size: [20, 20]}
populations:
  cat: {brain: cat.brain.yaml, count: 5}
actions:
  nap: {do: play, duration: 60}
  hunt: {do: play, duration: 60}
  purr: {do: play, duration: 60}
`;

const brain = `# A cat.
wits: 1
blackboard:
  hunger: 50.0            # it never changes

behaviors:
  main:
    priority:
      # The usual day.
      - utility:
          - {do: nap, weight: 0.5}
          - do: hunt      # when hungry enough
            considerations:
              - {input: hunger, range: [0, 100], curve: {points: [[0, 0], [0.5, 0.1], [1, 1]]}}
`;

async function openDen(studio: Studio, text = brain) {
  studio.write("scene.yaml", scene);
  studio.write("cat.brain.yaml", text);
  await studio.run();
  await studio.visit();
  await studio.advance(2);
  await studio.tab("Edit").click();
  await expect(studio.edits).toHaveText("Saved");
}

async function expectAllTo(studio: Studio, action: string) {
  await expect(studio.edits).toHaveText(/^(Live, not saved|Saved)$/);
  await studio.advance(3);
  expect(await studio.agents("cat", action)).toHaveLength(5);
}

test("a dragged curve changes choices, and is saved with the comments", async ({
  studio,
  page,
}) => {
  const asSaved = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  await openDen(studio, asSaved(brain));
  await expectAllTo(studio, "nap");
  await studio.tab("Curves").click();
  await page.getByRole("slider", { name: "point 2" }).hover();
  const frame = await page.getByRole("figure").locator("rect").boundingBox();
  if (!frame) throw new Error("no curve is drawn");
  await page.mouse.down();
  await page.mouse.move(frame.x + frame.width / 2, frame.y + frame.height / 10, { steps: 4 });
  await page.mouse.up();
  await expectAllTo(studio, "hunt");
  expect(studio.read("cat.brain.yaml")).toBe(asSaved(brain));

  await studio.button("Undo").click();
  await expect(studio.edits).toHaveText("Saved");
  await expectAllTo(studio, "nap");
  await studio.button("Redo").click();
  await studio.button("Save").click();
  await expect(studio.edits).toHaveText("Saved");
  expect(studio.read("cat.brain.yaml")).toBe(asSaved(brain.replace("0.1]", "0.9]")));

  await studio.advance(3);
  await studio.pick("cat");
  await studio.tab("Mind").click();
  await studio.tab("Utility").click();
  await expect(page.getByRole("figure")).toContainText("50 → 0.9");
});

test("nodes are added, moved and deleted, and numbers changed", async ({ studio, page }) => {
  await openDen(studio);
  const node = (name: string) => page.getByRole("treeitem", { name: new RegExp(`^${name}`) });
  await node("priority").click();
  await page.getByLabel("Add a node").fill("purr");
  await page.getByLabel("Add a node").press("Enter");
  await node("purr").dragTo(node("utility"), { targetPosition: { x: 60, y: 2 } });
  await expectAllTo(studio, "purr");

  await page.getByLabel("Add a field").fill("if: hunger < 20");
  await page.getByLabel("Add a field").press("Enter");
  await expectAllTo(studio, "nap");
  await studio.tab("Numbers").click();
  await page.getByLabel("behaviors › main › if").fill("80");
  await page.keyboard.press("Control+s");
  await expect(studio.edits).toHaveText("Saved");
  await expectAllTo(studio, "purr");
  expect(studio.read("cat.brain.yaml")).toBe(
    brain.replace("      # The", "      - {if: hunger < 80, do: purr}\n      # The"),
  );

  await studio.tab("Nodes").click();
  await node("do if").click();
  await page.keyboard.press("Alt+ArrowDown");
  await expectAllTo(studio, "nap");
  await page.keyboard.press("Delete");
  await studio.button("Save").click();
  await expect.poll(() => studio.read("cat.brain.yaml")).toBe(brain);
});

test("a broken brain is shown in place, and mended", async ({ studio, page }) => {
  await openDen(studio);
  await studio.text.fill(brain.replace("input: hunger", "input: hungre"));
  await expect(studio.edits).toHaveText("Not applied");
  await expect(page.getByLabel("Problems")).toContainText("did you mean 'hunger'?");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("hungre");
  await studio.advance(3);
  expect(await studio.agents("cat", "nap")).toHaveLength(5);

  await studio.text.fill(brain.replace("weight: 0.5}", "weight: 0.5"));
  await expect(page.getByText("The text is not valid YAML")).toBeVisible();
  await studio.text.fill(brain.replace("weight: 0.5", "weight: 0.01"));
  await expectAllTo(studio, "hunt");
  await expect(page.getByLabel("Problems")).toBeHidden();
});

test("a change on disk is taken, and never overwritten silently", async ({ studio, page }) => {
  await openDen(studio);
  studio.write("cat.brain.yaml", `${brain}# first\n`);
  await expect(studio.text).toContainText("# first");

  await studio.text.fill(`${brain}# mine\n`);
  studio.write("cat.brain.yaml", `${brain}# theirs\n`);
  await studio.button("Save").click();
  await expect(page.getByText("was not saved: it has changed on disk")).toBeVisible();
  expect(studio.read("cat.brain.yaml")).toContain("# theirs");
  await studio.button("Take theirs").click();
  await expect(studio.text).toContainText("# theirs");

  await studio.button("Undo").click();
  studio.write("cat.brain.yaml", `${brain}# theirs again\n`);
  await studio.button("Overwrite with mine").click();
  await expect.poll(() => studio.read("cat.brain.yaml")).toBe(`${brain}# mine\n`);
});

test("the page reconnects after a restart, with its unsaved edits", async ({ studio, page }) => {
  studio.excused = /^Failed to load resource/;
  await openDen(studio);
  await studio.text.fill(brain.replace("do: nap", "do: purr"));
  await expectAllTo(studio, "purr");

  await studio.stop();
  await expect(page.getByText("Wits is not answering")).toBeVisible();
  await studio.run();
  await page.getByLabel("Address with token").fill(studio.address.href);
  await expect(studio.clock).toContainText("tick 0");
  await expect(page.getByRole("alert")).toBeHidden();
  await expect.poll(() => studio.json("state")).toMatchObject({ drafts: ["cat.brain.yaml"] });
  await expectAllTo(studio, "purr");
});

test("names and values that look like markup stay text", async ({ studio, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const commands = `commands:\n  poke: {about: ${markup}, if: false, else: ${markup}}\n`;
  studio.write("scene.yaml", scene.replace("name: den", `name: ${markup}`) + commands);
  studio.write(
    "cat.brain.yaml",
    `wits: 1\nblackboard: {motto: "${markup}"}\nbehaviors:\n  main: {name: ${markup}, do: nap}\n`,
  );
  await studio.run();
  await studio.visit();
  await studio.advance(2);
  await studio.pick("cat");
  const expectTextIn = async (panel: ReturnType<typeof page.locator>) => {
    await expect(panel).toContainText(markup);
    await expect(page.locator("img:not(.cm-widgetBuffer)")).toHaveCount(0);
  };
  await expectTextIn(page.getByRole("banner"));
  await expectTextIn(page.getByRole("tree"));
  await expectTextIn(studio.explanation);
  await studio.tab("Memory").click();
  await expectTextIn(page.getByRole("table", { name: "Blackboard" }));
  await studio.tab("Play").click();
  await studio.button("Poke").click();
  await expectTextIn(page.getByRole("alert"));
  await studio.tab("Edit").click();
  await expectTextIn(page.getByRole("tree"));
  await studio.text.fill(`wits: 1\n${markup}: 1\n`);
  await expectTextIn(page.getByLabel("Problems"));
});
