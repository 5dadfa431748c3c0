import { expect, type Page } from "@playwright/test";
import {
  after,
  anySolved,
  button,
  elsewhere,
  facelets,
  figure,
  headline,
  pressUntil,
  solved,
  test,
} from "./demo";

async function twizzle(page: Page): Promise<Record<string, string>> {
  const href = await page.getByRole("link", { name: "Twizzle" }).getAttribute("href");
  return Object.fromEntries(new URL(href ?? "").searchParams);
}

test("keys turn the cube, undo takes turns back, and the link holds the state", async ({
  demo,
  page,
  browser,
}) => {
  await demo("#cube?size=5");
  await expect.poll(() => facelets(page)).toBe(solved(5));
  for (const key of [
    "r",
    "Shift+U",
    "2",
    "f",
    "w",
    "l",
    "w",
    "w",
    "Shift+D",
    "m",
    "ArrowUp",
    "z",
    "b",
    "Control+b",
  ]) {
    await page.keyboard.press(key);
  }
  await page.keyboard.press("Backspace");
  const moves = "R U' F2 Lw 3Dw' M x z";
  await expect(page.getByRole("list", { name: "Moves" }).getByRole("button")).toHaveText(moves.split(" "));
  const expected = after(moves, solved(5));
  await expect.poll(() => facelets(page)).toBe(expected);
  await expect(page.getByText("Roll the whole cube clockwise")).toBeVisible();

  await expect(page).toHaveURL(/x\+z&at=8$/);
  const stranger = await elsewhere(browser, page.url());
  await expect.poll(() => facelets(stranger)).toBe(expected);
  await stranger.close();
});

test("a scramble is solved, and the solution can be paused, stepped, scrubbed and shared", async ({
  demo,
  page,
  browser,
}) => {
  await demo("#cube?size=4");
  await expect.poll(() => facelets(page)).toBe(solved(4));
  await button(page, "Paint").click();
  await button(page, "Scramble").click();
  await expect(headline(page)).toHaveText("Solve it, or have a go");
  const scrambled = await facelets(page);
  await button(page, "Paint").click();
  await button(page, "Solve").dblclick();
  await expect(button(page, "Pause")).toBeVisible();
  await expect(button(page, "Paint")).toHaveAttribute("aria-pressed", "false");
  await page.keyboard.press("Space");
  await expect(button(page, "Play")).toBeVisible();

  const scrubber = page.getByRole("slider", { name: "Moves done" });
  await scrubber.fill("0");
  expect(await facelets(page)).toBe(scrambled);
  await expect(page.locator(".sticker.dimmed").first()).toBeVisible();
  await button(page, "Step forward").click();
  const moves = await page.getByRole("list", { name: "Moves" }).getByRole("button").allTextContents();
  await expect.poll(() => facelets(page)).toBe(after(moves[0] ?? "", scrambled));
  expect(after(moves.join(" "), scrambled)).toMatch(anySolved(4));

  await button(page, "Step forward").click();
  await expect(page).toHaveURL(/at=2$/);
  await expect(figure(page, "Move count")).toHaveText(/^2 /);
  const stranger = await elsewhere(browser, page.url());
  for (const part of [".stage hgroup", ".move-list", ".net"])
    await expect.poll(() => stranger.locator(part).innerHTML()).toBe(await page.locator(part).innerHTML());
  await button(stranger, "Undo").click();
  await expect.poll(() => facelets(stranger)).toBe(after(moves[0] ?? "", scrambled));
  await stranger.close();

  await page.reload();
  await expect(page.getByText(/^Phase 1 of/)).toBeVisible();
  await scrubber.fill(String(moves.length - 3));
  await page.getByLabel("Speed").selectOption("8");
  await button(page, "Play").click();
  await expect(headline(page)).toHaveText(`Solved in ${moves.length} moves`);
  await expect(figure(page, "Move count")).toHaveText(`${moves.length} / ${moves.length}`);

  const { "setup-alg": setup = "", ...rest } = await twizzle(page);
  expect(rest).toEqual({ puzzle: "4x4x4", alg: moves.join(" ") });
  expect(after(setup, solved(4))).toBe(scrambled);
});

test("pasted text and painted stickers are checked, and stay text", async ({ demo, page }) => {
  await demo("#cube");
  await button(page, "Paste").click();
  await page.getByRole("textbox").fill("R <img/src=x>");
  await button(page, "Use these moves").click();
  await expect(page.getByRole("alert")).toContainText("<img");
  await page.getByRole("textbox").fill("[R, U’]\r\n// a comment");
  await button(page, "Use these moves").click();
  await expect.poll(() => facelets(page)).toBe(after("R U' R' U"));

  const example = "R U R' U'  (R U2)3  [F, R]";
  for (const [start, expected] of [
    ["A solved cube", after(example)],
    ["The cube as it is", after(`${example} ${example}`)],
  ] as const) {
    await button(page, "Paste").click();
    await page.getByPlaceholder(example, { exact: true }).fill(example);
    await button(page, start).click();
    await button(page, "Use these moves").click();
    await expect.poll(() => facelets(page)).toBe(expected);
  }

  await button(page, "Paste").click();
  await button(page, "Facelets").click();
  await page.getByRole("textbox").fill(after("F2 D").toLowerCase());
  await button(page, "Use these facelets").click();
  await expect.poll(() => facelets(page)).toBe(after("F2 D"));
  await expect(page.getByRole("link", { name: "Twizzle" })).toBeHidden();
  await button(page, "Solve").click();
  await expect(headline(page)).toHaveText("Solved in 2 moves");
  expect(await twizzle(page)).toEqual({ puzzle: "3x3x3", alg: "D' F2", "setup-anchor": "end" });

  await button(page, "Reset").click();
  await button(page, "Paint").click();
  await button(page, "Green").click();
  await button(page, "Top 8: white").click();
  await expect(page.getByText("10 stickers are green")).toBeVisible();
  await button(page, "White").click();
  await button(page, /^Front 2: green/).click();
  await expect(page.getByText("One edge is flipped")).toBeVisible();
  await button(page, "Solve").click();
  await expect(page.getByRole("alert")).toContainText("One edge is flipped");
});

test("another method solves it, and a hopeless search is cancelled", async ({ demo, page }) => {
  await demo("#cube?size=3&setup=R+U2+F'");
  await expect.poll(() => facelets(page)).toBe(after("R U2 F'"));
  await page.getByLabel("Method").selectOption("brute-force");
  await page.getByLabel("Method").press("b");
  await expect.poll(() => facelets(page)).toBe(after("R U2 F' B"));
  await expect(page.getByLabel("Method")).toHaveValue("brute-force");
  await button(page, "Undo").click();
  await expect.poll(() => facelets(page)).toBe(after("R U2 F'"));
  await button(page, "Solve").click();
  await expect(page.getByRole("list", { name: "Moves" }).getByRole("button")).toHaveText(["F", "U2", "R'"]);

  await button(page, "Scramble").click();
  await expect(headline(page)).toHaveText("Solve it, or have a go");
  await pressUntil(button(page, "Solve"), button(page, "Cancel"));
  await pressUntil(button(page, "Cancel"), button(page, "Solve"));
  await expect(headline(page)).toHaveText("Solve it, or have a go");
  await expect(page.getByRole("alert")).toBeHidden();
});
