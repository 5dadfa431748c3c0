import { expect } from "@playwright/test";
import { anySolved, button, cuber, facelets, figure, headline, test } from "./demo";

const IN_ROBOT = "The cube in the robot";

test("the CraneCuber scans and solves, while a second tab follows", async ({ demo, page, context }) => {
  const url = await demo();
  await expect(headline(page)).toHaveText("Press the button on the brick");
  const start = await facelets(page, IN_ROBOT);
  expect(start).not.toMatch(anySolved(3));
  await button(page, "10×").click();
  await button(page, "Centre button").click();

  await expect(page.getByRole("img", { name: /face with its grid/ })).toHaveCount(6);
  await expect.poll(() => facelets(page, "Resolved cube")).toBe(start);
  await expect(figure(page, "time left")).toHaveText(/^\d:\d\d/);
  await expect(page.getByRole("img", { name: /^Move \d+ of/ })).toBeVisible();
  await expect(page.locator(".seen .photo-label").first()).toHaveText("Front");

  const second = await context.newPage();
  await second.goto(url);
  await expect.poll(() => facelets(second, "Resolved cube")).toBe(start);
  await button(second, "50×").click();
  for (const tab of [second, page]) {
    await expect(headline(tab)).toHaveText(/^Solved in \d+ moves$/);
    await expect.poll(() => facelets(tab)).toMatch(anySolved(3));
    expect(await facelets(tab, IN_ROBOT)).toMatch(anySolved(3));
  }
});

test("a run is stopped, and the MindCub3r then undoes five turns with no camera", async ({ demo, page }) => {
  await demo();
  await button(page, "2×2×2").click();
  await expect.poll(() => facelets(page, IN_ROBOT)).toHaveLength(24);
  await button(page, "Centre button").click();
  await button(page, "Stop").click();
  await expect(headline(page)).toHaveText(/^Stopped/);

  await button(page, "MindCub3r").click();
  await expect(button(page, "4×4×4")).toBeDisabled();
  await expect.poll(() => facelets(page, IN_ROBOT)).toHaveLength(54);
  const random = await facelets(page, IN_ROBOT);
  await button(page, "5 turns").click();
  await expect.poll(() => facelets(page, IN_ROBOT)).not.toMatch(new RegExp(`^${random}$|\\?`));
  const start = await facelets(page, IN_ROBOT);
  await button(page, "50×").click();
  await button(page, "Centre button").click();
  await expect(headline(page)).toHaveText("Solved in 5 moves");
  expect(await facelets(page, "Resolved cube")).toBe(start);
  expect(await facelets(page, IN_ROBOT)).toMatch(anySolved(3));
  const raw = page.getByRole("figure", { name: "Raw colours" }).locator(".sticker");
  const brightness = await raw.evaluateAll((all) =>
    all.map((sticker) => Math.max(...(sticker.style.background.match(/\d+/g) ?? []).map(Number))),
  );
  expect(Math.min(...brightness)).toBeGreaterThan(80);
});

test("a recording drives the same view", async ({ demo, page }, info) => {
  const file = info.outputPath("run.jsonl");
  const run = JSON.parse(cuber("simulate", "--json", "--size", "2", "--seed", "3", "--record", file));
  await demo("", { args: ["--replay", file] });
  await expect(button(page, "Cause a jam")).toBeHidden();
  await button(page, "Centre button").click();
  await button(page, "Pause").click();
  await button(page, "50×").click();
  await expect(page.getByText("Recording · paused")).toBeVisible();
  await button(page, "Carry on").click();
  await expect(headline(page)).toHaveText(`Solved in ${run.moves.split(" ").length} moves`);
  expect(await facelets(page, "Resolved cube")).toBe(run.start);
  expect(await facelets(page, IN_ROBOT)).toMatch(anySolved(2));
});
