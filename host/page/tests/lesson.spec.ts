import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { anySolved, button, facelets, figure, headline, open, pressUntil, ROOT, solved, test } from "./demo";

const manual = readFileSync(join(ROOT, "docs/classroom.md"), "utf8");
const rows = [...manual.matchAll(/^\| (?:\d+–\d+|15 more) \| (.+?) \| (.+?) \| (.+) \|$/gm)];

test("the lesson can be taught as the manual has it", async ({ demo, page }) => {
  test.slow();
  /** The views, and the words in bold, that are still to come. */
  const script = rows.flatMap(([, view, task = ""]) => [
    view,
    ...(task.match(/(?<=\*\*)\w[^*]*(?=\*\*)/g) ?? []),
  ]);
  const next = (words: string) => {
    expect(script.shift(), "the manual's next step").toBe(words);
    return words;
  };
  const view = (name: string) => open(page, next(name));
  const control = (words: string) =>
    page.locator("main :is(button, label)").getByText(next(words), { exact: true });
  const press = (words: string) => control(words).click();
  await demo();

  await view("Robot");
  await press("5×");
  await press("Go");
  await expect(figure(page, "time left")).toBeVisible();
  await control("Cause a jam").click({ clickCount: 4, delay: 100 });
  const happened = page.getByRole("list", { name: "What happened" });
  await expect(happened).toContainText("elevator (outA) stopped");
  await button(page, next("Pause")).click();
  await expect(page.getByText("Simulated robot · paused")).toBeVisible();
  const standing = await page.locator(".progress").textContent();

  await view("Scan");
  await press("Try sample photos");
  await press("Photo");
  await press("Grid");
  await expect(page.getByRole("img", { name: "Front face: grid" })).toBeVisible();
  await expect(button(page, "Front face").locator(".photo-label")).toHaveText("Front");
  await press("Calibrate");
  const closest = (await page.locator(".pairs span").first().textContent()) ?? "";
  expect(rows[1]?.[3]).toContain(`sample photos, ${closest.toLowerCase()}`);

  await view("Cube");
  for (const key of ["r", "u", "f"]) await page.keyboard.press(key);
  await expect(figure(page, "Move count")).toHaveText("3 / 3");
  for (const key of ["F", "U", "R"]) await page.keyboard.press(`Shift+${key}`);
  await expect(figure(page, "Move count")).toHaveText("6 / 6");
  expect(await facelets(page)).toBe(solved(3));
  await press("Reset");
  await press("Paint");
  await button(page, "Front 2: green").click();
  await button(page, "Green").click();
  await button(page, /^Top 8: white/).click();
  await expect(page.getByText("One edge is flipped")).toBeVisible();

  await view("Lookup");
  await expect(headline(page)).toHaveText("An impossible cube is in no table");
  await expect(page.getByRole("alert")).toBeHidden();
  await press("A cube 3 turns from solved");
  await expect(page.getByText(/The key spells .* (mirror shows it|turned another way)/)).toBeVisible();
  await control("One probe").focus();
  do await page.keyboard.press("Enter");
  while (!/probes?$/.test((await headline(page).textContent()) ?? ""));
  await expect(headline(page)).toHaveText(/^Found/);

  await view("Race");
  const lane = (name: string) => page.getByRole("listitem", { name, exact: true });
  await press("Brute-force");
  await press("6 turns");
  await control("Start the race").dblclick();
  await expect(lane("brute-force")).toContainText("solved");
  await expect(page.getByText("Finished")).toBeVisible();
  await press("Random");
  await button(page, "Start the race").click();
  await expect(lane("brute-force")).toContainText("running");
  await expect(lane("greedy")).toContainText("stuck");
  await expect(lane("two-phase")).toContainText("Fewest moves");
  for (const each of await page.locator(".lane").all()) await expect(each).toBeInViewport({ ratio: 0.99 });
  await pressUntil(control("Cancel all"), button(page, "Start the race"));
  await expect(lane("brute-force")).toContainText("cancelled");

  await view("Cube");
  await button(page, "5×5×5").click();
  await press("Scramble");
  await press("Solve");
  await expect(button(page, next("Dim"))).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByText(/^Phase 1 of [67]$/)).toBeVisible();
  await page.keyboard.press("Space");
  await expect(button(page, "Play")).toBeVisible();
  await expect(page.locator(".sticker.dimmed").first()).toBeVisible();

  await view("Robot");
  await expect(page.locator(".progress")).toHaveText(standing ?? "");
  await press("50×");
  await button(page, next("Carry on")).click();
  await expect(headline(page)).toHaveText(/^Solved in \d+ moves$/);
  await expect(figure(page, "recovery")).toHaveText("1");
  await expect(happened).toBeVisible();
  expect(await facelets(page, "The cube in the robot")).toMatch(anySolved(3));
  await button(page, "7×7×7").click();
  await expect.poll(() => facelets(page, "The cube in the robot")).toHaveLength(294);
  await press("Go");
  await expect(headline(page)).toHaveText(/^Gather the inner centres/);

  await view("Cube");
  await page.evaluate(() => (location.hash = "#cube?setup=R+U+F"));
  await expect.poll(() => facelets(page)).toHaveLength(54);
  await press("Paint");
  await page.getByLabel("Method").selectOption({ label: next("Beginner") });
  await press("Solve");
  await press("Follow along");
  await expect(page.getByRole("dialog").getByRole("heading")).toHaveText(
    /^Hold the cube with the white centre on top/,
  );
  expect(script).toEqual([]);
});
