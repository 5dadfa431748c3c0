import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { after, anySolved, button, cuber, facelets, figure, headline, test } from "./demo";

const IN_ROBOT = "The cube in the robot";
const lcd = (page: Page) => page.locator(".lcd img");

/** A 3x3x3, turned until it has the other's middles on top and in front. */
function heldLike(cube: string, other: string): string {
  const toTop = { U: "", R: "z'", F: "x", D: "x2", L: "z", B: "x'" };
  const toFront = { F: "", R: "y", B: "y2", L: "y'" };
  const bring = (now: string, middle: number, ways: Record<string, string>) => {
    const face = [..."URFDLB"].find((_, at) => now[9 * at + 4] === other[middle]) ?? "";
    return ways[face] ? after(ways[face], now) : now;
  };
  return bring(bring(cube, 4, toTop), 22, toFront);
}

test("the brick's keys and the page set the pace, and a series fills the history", async ({
  demo,
  page,
  browserName,
}) => {
  await demo();
  await button(page, "Back key").click();
  await expect(page.getByRole("alert")).toContainText("the back key ends Cuber");
  await button(page, "Left key").click();
  await expect(button(page, "Careful")).toHaveAttribute("aria-pressed", "true");
  await button(page, "Quick").click();
  await button(page, "MindCub3r").click();
  await expect(lcd(page)).toHaveAttribute("alt", /^MindCub3r/);
  await button(page, "Down key").click();
  await expect(lcd(page)).toHaveAttribute("alt", /\nScramble\n.*quick pace/s);

  await page.request.post(new URL("/api/robot", page.url()).href, { data: { order: "speed", speed: 1000 } });
  await button(page, "Repeat").click();
  await button(page.getByRole("dialog"), "2").click();
  await button(page, "Start").click();
  await expect(figure(page, "Series")).toHaveText(/^Solved 2 of 2: mean \d:\d\d/);
  expect(await facelets(page, IN_ROBOT)).toMatch(anySolved(3));

  await page.getByRole("link", { name: "History" }).click();
  await expect(page.locator("tbody tr")).toHaveText(
    ["Solve", "Scramble", "Solve", "Scramble"].map(
      (job) => new RegExp(`3×3×3MindCub3r${job} doneQuick pace`),
    ),
  );
  await expect(page.getByRole("region", { name: "Best times" })).toContainText("3×3×3");
  test.skip(browserName === "firefox", "its driver tells of no download");
  const saved = page.waitForEvent("download");
  await button(page, "Report run 2").click();
  expect((await saved).suggestedFilename()).toBe("cuber-report-2.zip");
  expect(readFileSync(await (await saved).path(), "latin1")).toContain("cuber-report-2/recording.jsonl");
});

test("a refused scan is corrected, and the robot goes on", async ({ demo, page }) => {
  await demo();
  await expect.poll(() => facelets(page, IN_ROBOT)).toHaveLength(54);
  const start = await facelets(page, IN_ROBOT);
  await button(page, "50×").click();
  await button(page, "Misread").click();

  const net = "The cube to go on with";
  const stickers = page.getByRole("figure", { name: net }).getByRole("button");
  const colours = { U: "White", R: "Red", F: "Green", D: "Yellow", L: "Orange", B: "Blue" };
  const paint = async (sticker: number, face: string) => {
    await button(page, colours[face as keyof typeof colours]).click();
    await stickers.nth(sticker).click();
  };
  // The robot has scanned twice, and the second time the cube lay as the first scan had left it.
  await expect(stickers).toHaveCount(54);
  const real = heldLike(start, await facelets(page, net));
  await paint(0, real[0] === "U" ? "R" : "U");
  await button(page, "Go on").click();
  await expect(page.getByRole("alert")).toBeVisible();
  await button(page, "Dismiss").click();

  const guess = await facelets(page, net);
  for (const [sticker, face] of [...real].entries()) if (guess[sticker] !== face) await paint(sticker, face);
  await button(page, "Go on").click();
  await expect(headline(page)).toHaveText(/^Solved in \d+ moves$/);
  await expect(page.getByRole("list", { name: "What happened" })).toBeHidden();
  expect(await facelets(page, IN_ROBOT)).toMatch(anySolved(3));
});

test("two presses with a click between them both count, however quick", async ({ demo, page }) => {
  await demo();
  await expect(headline(page)).toHaveText("Press the button on the brick");
  let orders = 0;
  await page.route("**/api/robot", (route) => route.fulfill({ json: ++orders }));
  const [centre, speed] = await Promise.all(
    ["Centre button", "50×"].map((name) => button(page, name).boundingBox()),
  );
  for (const box of [centre, speed, centre]) {
    if (box) await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  }
  await expect.poll(() => orders).toBe(3);
});

test("a double click is one press, and Stop ends a series", async ({ demo, page }) => {
  await demo();
  let orders = 0;
  page.on("request", (request) => request.method() === "POST" && orders++);
  await button(page, "Centre button").dblclick({ delay: 80 });
  await expect(headline(page)).toHaveText("Looking at the six faces");
  await expect(page.getByRole("img", { name: /face with its grid/ })).toHaveCount(2);
  await button(page, "Centre button").dblclick({ delay: 80 });
  await expect(headline(page)).toHaveText(/^Stopped/);
  expect(orders).toBe(2);

  await button(page, "Repeat").click();
  await button(page, "Start").click();
  await expect(figure(page, "Series")).toHaveText("Round 1 of 5.");
  await button(page, "Stop").click();
  await expect(figure(page, "Series")).toHaveText("Solved 0 of 5. Ended early: the robot was stopped.");
});

test("a replay has its size from the start, and counts the moves of every try", async ({
  demo,
  page,
}, info) => {
  const file = info.outputPath("run.jsonl");
  const run = JSON.parse(cuber("simulate", "--json", "--size", "2", "--fault", "slip@40", "--record", file));
  expect(run.recoveries).toHaveLength(1);
  await demo("", { args: ["--replay", file] });
  await expect.poll(() => facelets(page, IN_ROBOT)).toHaveLength(24);
  await button(page, "50×").click();
  await button(page, "Centre button").click();
  await expect(headline(page)).toHaveText(`Solved in ${run.moves.split(" ").length} moves`);
  await expect(page.getByRole("list", { name: "What happened" })).toContainText("did not end up as planned");
});
