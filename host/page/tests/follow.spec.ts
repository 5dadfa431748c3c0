import { expect } from "@playwright/test";
import { after, anySolved, button, cuber, facelets, headline, solved, test } from "./demo";

test("a solution is followed by hand in the terminal's words, printed, and left when lost", async ({
  demo,
  page,
  browserName,
}) => {
  // Yellow is on top, so the page's colours are not its labels.
  await demo("#cube?size=2&setup=R+U+F'&colours=YOGWRB");
  const start = after("R U F'", solved(2));
  const typed = [...start].map((label) => "YOGWRB"["URFDLB".indexOf(label)]).join("");
  const printed = cuber("solve", typed, "--method", "beginner", "--steps");
  await page.getByLabel("Method").selectOption("beginner");
  await expect(headline(page)).toHaveText("Solve it, or have a go");
  await button(page, "Solve").click();
  await button(page, "Follow along").click();

  const guide = page.getByRole("dialog", { name: "Follow along" });
  const said = guide.getByRole("heading");
  await expect(said).toHaveText(printed.slice(0, printed.indexOf(".")));
  await expect(page.locator("section.stage .sticker:not(.dimmed)")).toHaveCount(3);
  const held = await facelets(page, "Your cube, unfolded");

  await page.keyboard.press("Space");
  await expect(guide.locator(".sticker.marked")).toHaveCount(3);
  await expect(guide.locator(".arrow").first()).toBeVisible();
  const moves = [...printed.matchAll(/^ +\d+\. (\S+) +(.*)$/gm)];
  await expect(said).toHaveText(moves[0]?.[2] ?? "");
  const firstPhase = moves.filter(({ index }) => index < printed.indexOf("Phase 2")).map((move) => move[1]);
  for (const _ of firstPhase) await button(guide, "Next").click();
  await page.reload();
  await expect(said).toHaveText("Your cube should now look like this");
  const reached = await facelets(page, "Your cube, unfolded");
  expect(reached).toBe(after(firstPhase.join(" "), held));

  test.skip(browserName === "firefox", "its driver cannot show a page as it is printed");
  await page.emulateMedia({ media: "print" });
  await expect(guide).toBeHidden();
  const sheet = page.getByRole("article", { name: "The sheet" });
  await expect(sheet.getByRole("listitem")).toHaveText(moves.map(([, name, words]) => `${name} ${words}`));
  await expect(sheet.getByRole("heading", { name: /^Phase/ })).toHaveText(printed.match(/^Phase .*/gm) ?? []);
  expect(await facelets(page, `After move ${moves.length}`)).toMatch(anySolved(2));
  await page.emulateMedia({ media: "screen" });

  await button(guide, "I am lost").click();
  await button(guide, "Paint it").click();
  await expect(headline(page)).toHaveText("Pick a colour, then tap stickers");
  expect(await facelets(page)).toBe(reached);

  await button(page, "Follow along").click();
  await button(guide, "I am lost").click();
  await button(guide, "Scan it").click();
  await expect(guide).toBeHidden();
  await expect(headline(page)).toHaveText("Show Cuber a cube");
});
