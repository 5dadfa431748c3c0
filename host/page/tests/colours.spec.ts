import { expect, type Page } from "@playwright/test";
import { after, button, facelets, headline, open, solved, test } from "./demo";

const moveList = (page: Page) => page.getByRole("list", { name: "Moves" }).getByRole("button");
const ringed = (page: Page) =>
  page.locator(".sticker.marked").evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel?.split(":")[0]));
const spelt = (labels: string, letters: string) =>
  labels.replace(/./g, (it) => letters.charAt("URFDLB".indexOf(it)));

async function paste(page: Page, text: string) {
  await button(page, "Paste").click();
  await button(page, "Facelets").click();
  await page.getByRole("textbox").fill(text);
  await button(page, "Use these facelets").click();
}

test("a cube with blue below and yellow behind is painted, solved and raced in its colours", async ({
  demo,
  page,
}) => {
  await demo("#cube");
  await button(page, "Paint").click();
  for (const [colour, face] of [
    ["Blue", "Bottom"],
    ["Yellow", "Back"],
  ] as const) {
    await button(page, colour).click();
    for (let at = 1; at <= 9; at++) await button(page, new RegExp(`^${face} ${at}:`)).click();
  }
  await page.keyboard.press("r");
  await page.keyboard.press("u");
  const turned = spelt(after("R U"), "URFBLD");
  await expect.poll(() => facelets(page)).toBe(turned);

  await open(page, "Race");
  await button(page, "My cube").click();
  await button(page, "Start the race").click();
  const watch = page.getByRole("listitem", { name: "two-phase" }).getByRole("link");
  await expect(watch).toHaveAttribute("href", /colours=WRGBOY/);

  await open(page, "Cube");
  await button(page, "Solve").click();
  await expect(moveList(page)).toHaveText(["U'", "R'"]);
  await expect(headline(page)).toHaveText("Solved in 2 moves");
  expect(await facelets(page)).toBe(spelt(solved(3), "URFBLD"));
  await button(page, "Paint").click();
  await button(page, "My cube has black stickers").click();
  await expect(button(page, "Top 5: black")).toBeVisible();
});

test("a pasted cube keeps its colours, and its wrong stickers are named, ringed and mended", async ({
  demo,
  page,
}) => {
  await demo("#cube");
  await paste(page, spelt(after("R U"), "WRGBOY"));
  await expect.poll(() => facelets(page)).toBe(spelt(after("R U"), "URFBLD"));

  // Two stickers trade colours, so every colour still has nine.
  await paste(page, Object.assign([...spelt(solved(3), "WRGBOY")], { 7: "Y", 50: "W" }).join(""));
  await expect(
    page.getByText(/^The yellow-green edge cannot exist; there are 2 white-orange edges/),
  ).toBeVisible();
  expect(await ringed(page)).toEqual(["Top 4", "Top 8", "Front 2", "Left 2", "Left 4", "Back 6"]);
  await button(page, /^Top 8/).click();
  await expect(page.getByText(/^10 stickers are white/)).toBeVisible();
  await button(page, "Yellow").click();
  await button(page, /^Back 6/).click();
  await expect(headline(page)).toHaveText("Pick a colour, then tap stickers");
  expect(await ringed(page)).toEqual([]);
  expect(await facelets(page)).toBe(spelt(solved(3), "URFBLD"));
});
