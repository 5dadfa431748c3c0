import { expect, type Page } from "@playwright/test";
import { button, figure, headline, open, test } from "./demo";
import { layoutFaults } from "./layout";

/** Nothing needs scrolling to on these. */
const PROJECTORS = [
  [1920, 1080],
  [1280, 720],
  [1024, 768],
] as const;
/** A low laptop, a projector at 150 %, an old one, a tablet, and phones either way up. */
const OTHERS = [
  [1366, 650],
  [911, 512],
  [800, 600],
  [768, 1024],
  [844, 390],
  [390, 844],
  [360, 740],
] as const;

test.use({ contextOptions: { reducedMotion: "reduce" } });

async function fits(page: Page, state: string, more?: (isProjector: boolean) => Promise<void>) {
  for (const screen of [...OTHERS, ...PROJECTORS]) {
    const [width, height] = screen;
    await page.setViewportSize({ width, height });
    const faults = await page.evaluate(layoutFaults);
    const scrolls = await page.evaluate(() => document.documentElement.scrollHeight > innerHeight);
    const isProjector = PROJECTORS.some((it) => it === screen);
    if (scrolls && isProjector) faults.push("the page scrolls");
    expect.soft(faults, `${state} at ${width}x${height}`).toEqual([]);
    await more?.(isProjector);
  }
}

test("every view has one next step and named controls, and fits any screen", async ({ demo, page }) => {
  await demo();
  for (const view of ["Robot", "Cube", "Race", "Lookup", "Scan", "History", "Set up"]) {
    await page.getByRole("link", { name: view, exact: true }).focus();
    await page.keyboard.press("Enter");
    await expect(page).toHaveTitle(`${view} · Cuber`);
    await expect(page.locator(".primary, .inviting")).toHaveCount(1);
    expect(await page.locator("main").ariaSnapshot()).not.toMatch(
      /- (button|link|checkbox|slider|combobox)( \[.*)?:?$/m,
    );
    await fits(page, view);
  }
});

test("every view still fits when it is at its fullest", async ({ demo, page }) => {
  const url = await demo();
  const tell = (data: object) => page.request.post(`${url}api/robot`, { data });
  await button(page, "50×").click();
  await button(page, "Centre button").click();
  await expect(page.locator(".move-caption b")).toBeVisible();
  await tell({ order: "jam" });
  await expect(page.getByRole("list", { name: "What happened" })).toBeVisible();
  await tell({ order: "pause", paused: true });
  await fits(page, "a jam", async () => {
    await page.evaluate(() => scrollTo(0, 0));
    await expect.soft(button(page, "Stop")).toBeInViewport({ ratio: 1, timeout: 1000 });
    expect.soft((await page.locator(".twin").boundingBox())?.height).toBeGreaterThan(140);
  });
  await button(page, "Stop").click();
  await open(page, "History");
  await expect(page.locator("tbody tr")).toHaveCount(1);
  await fits(page, "a history");

  await open(page, "Scan");
  await button(page, "Try sample photos").click();
  await expect(button(page, "Grid")).toBeVisible();
  await fits(page, "photos");
  for (const step of ["Check", "Calibrate"]) {
    await button(page, step).click();
    await fits(page, step);
  }

  await open(page, "Lookup");
  await button(page, "A cube 3 turns from solved").click();
  await expect(button(page, "Look it up")).toHaveClass(/primary/);
  await button(page, "One probe").click({ clickCount: 8 });
  await fits(page, "probes");

  await open(page, "Race");
  await page.getByRole("checkbox", { name: /^Brute-force/ }).check();
  await button(page, "Start the race").click();
  await expect(page.getByRole("listitem", { name: "beginner" })).toContainText("Pieces right");
  await page.request.post(`${url}api/race/cancel`, { data: {} });
  await expect(button(page, "Start the race")).toBeVisible();
  await fits(page, "lanes", async (isProjector) => {
    if (isProjector)
      await expect.soft(page.locator(".lane").last()).toBeInViewport({ ratio: 0.99, timeout: 1000 });
  });

  await open(page, "Cube");
  await button(page, "Scramble").click();
  await page.getByLabel("Method").selectOption("beginner");
  await button(page, "Solve").click();
  await button(page, "Pause").click();
  await fits(page, "a solution");
  await button(page, "Follow along").click();
  await button(page, "Next").click();
  await fits(page, "following");
  await page.keyboard.press("Escape");
  await button(page, "Paste").click();
  await fits(page, "pasting");
  await button(page, "Facelets").click();
  await page.getByRole("textbox").fill("WRGYOB".repeat(9));
  await button(page, "Use these facelets").click();
  await expect(headline(page)).toHaveText("An impossible cube");
  await fits(page, "painting");
});

test("the views of a class fit the teacher's screen and a pupil's", async ({ demo, page }) => {
  const url = await demo("", { args: ["--class", "127.0.0.1:0"] });
  const [address, code] = [await figure(page, "Address").innerText(), await figure(page, "Code").innerText()];
  await page.goto(`http://${address}/`);
  await page.getByLabel("Code").fill(code);
  await fits(page, "joining");
  await button(page, "Join").click();
  for (const view of ["Robot", "Scan", "Send"]) {
    await open(page, view);
    await fits(page, `a pupil's ${view}`);
  }
  await button(page, "Scramble").click();
  await button(page, "Random moves").click();
  await expect(page.getByLabel("Moves")).toHaveValue(/R/);
  await page.getByLabel("Name").fill("W".repeat(24));
  await button(page, "Send to the teacher").click();
  await expect(page.getByRole("status")).toBeVisible();
  await fits(page, "a scramble that is sent");

  await page.goto(url);
  await expect(button(page, "Make")).toBeVisible();
  await fits(page, "a queue");
});

test.describe(() => {
  test.use({ webGl: true });

  test("the unfolded cube finds room beside the one in 3D", async ({ demo, page }) => {
    await demo("#cube?size=5&setup=R+3Rw&moves=3Rw'+R'&at=1");
    await expect(page.locator(".move-caption b")).toBeVisible();
    await fits(page, "a move in 3D");
    await button(page, "Paint").click();
    await fits(page, "painting in 3D");
  });
});
