import { expect, test } from "./studio";

test("the mall is played: place, earn, sell, lose", async ({ studio, page }) => {
  studio.copy("mall");
  const scene = studio.read("scene.yaml").replace(/^timeline:[^]*?\n\n/m, "");
  studio.write("scene.yaml", scene.replace("count: 100", "count: 25"));
  await studio.run("--set", "billing_cycle=15", "--set", "upkeep=900");
  await studio.visit();
  await studio.tab("Play").click();
  const purse = page.getByRole("meter", { name: "Balance" });
  const balance = async () => Number(await purse.getAttribute("aria-valuenow"));
  await expect.poll(balance).toBe(1500);

  await studio.button("Build").click();
  await expect(page.getByRole("radio", { name: /Bench/ })).toBeChecked();
  await page.keyboard.press("e");
  await expect(page.getByRole("radio", { name: "Massage chair 150" })).toBeChecked();
  await studio.map.hover({ position: await studio.spot(24, 16) });
  await expect(page.getByRole("tooltip")).toContainText(/free ground|taken|in the way|no room/i);
  await studio.clickMap(24, 6);
  await expect.poll(balance).toBe(1350);
  expect(await studio.agents("massage_chair")).toHaveLength(2);

  await studio.advance(840);
  await expect.poll(balance).toBeGreaterThan(1350);

  const earned = await balance();
  await studio.button("Sell").click();
  await studio.clickMap(24, 6);
  await expect.poll(balance).toBe(earned + 75);
  expect(await studio.agents("massage_chair")).toHaveLength(1);

  await studio.button("Expand").click();
  await expect(studio.button("Apply")).toBeDisabled();

  await studio.button("Run").click();
  await expect(page.getByRole("heading", { name: "Bankrupt" })).toBeVisible();
  await studio.button("Play again").click();
  await expect(page.getByRole("heading", { name: "Bankrupt" })).toBeHidden();
  await expect.poll(balance).toBeGreaterThanOrEqual(1500);
});

test("a shopper is spawned, tuned and despawned", async ({ studio, page }) => {
  await studio.open("mall", "--set", "open=false");
  await studio.tab("Play").click();
  await studio.button("Invite").click();
  await page.getByRole("textbox", { name: "Hunger" }).fill("12");
  await page.getByRole("textbox", { name: "Glutton" }).fill("1");
  await studio.clickMap(24, 16);
  await studio.tab("Memory").click();
  const motives = page.getByRole("region", { name: "Motives" });
  await expect(motives).toContainText(/hunger12(?!\d)/);
  await expect(page.getByRole("region", { name: "Traits" })).toContainText("glutton1");

  await studio.button("Tune").click();
  await page.getByRole("textbox", { name: "Hunger" }).fill("77");
  await studio.button("Apply").click();
  await expect(motives).toContainText("hunger77");

  await studio.button("Dismiss").click();
  await studio.clickMap(24, 16);
  await expect(page.getByText("It does not exist at this moment")).toBeVisible();
});

test("a click makes a noise that startles deer", async ({ studio }) => {
  await studio.open("deer", "--agents", "40");
  await studio.advance(2);
  const [deer] = await studio.agents("deer", "eat");
  await studio.tab("Play").click();
  await studio.button("Noise").click();
  await studio.clickMap(deer?.x ?? 0, deer?.z ?? 0);
  await expect(studio.page.getByText("Noise: done")).toBeVisible();
  await studio.advance(3);
  expect((await studio.agents("deer", "startle")).map(({ index }) => index)).toContain(deer?.index);
});
