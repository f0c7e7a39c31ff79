import { expect, test } from "./studio";

test("a villager's plan is shown with its progress", async ({ studio, page }) => {
  await studio.open("village");
  await studio.advance(60);
  await studio.pick("villager walk");
  await studio.tab("Plan").click();
  await expect(page.getByRole("list", { name: "Plan" }).getByLabel("running")).toHaveCount(1);
  await studio.tab("Experts").click();
  await expect(page.getByRole("tabpanel")).toContainText("The last to win was expert 'take_role'");
});

test("a rule brain's facts and answer are shown", async ({ studio, page }) => {
  await studio.open("coffee");
  await studio.advance(20);
  await studio.pick("bob");
  await studio.tab("Rules").click();
  await expect(page.getByRole("tabpanel")).toContainText(/cup\(bob,.*"empty"\)/);
  await expect(page.getByRole("tabpanel")).toContainText('applyAction(1,"WalkTo")');
});

test("beliefs are queried, now and in the past", async ({ studio, page }) => {
  await studio.open("workshop");
  await studio.advance(90);
  await studio.pick("worker");
  await studio.tab("Beliefs").click();
  const beliefs = page.getByRole("region", { name: "Beliefs" });
  const ask = async (query: string) => {
    await page.getByLabel("SPARQL query").fill(query);
    await studio.button("Ask").click();
  };
  await ask("SELECT WHERE");
  await expect(beliefs.getByRole("alert")).toBeVisible();
  await ask("ASK { ?part a mosim:Part }");
  await expect(beliefs.getByRole("group")).toContainText("true");
  await page.getByRole("slider", { name: "Time" }).press("Home");
  await expect(beliefs.getByRole("group")).toContainText("false");
});
