import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { after, anySolved, button, facelets, figure, headline, TABLES, test } from "./demo";

test("methods race on one cube, and one that cannot finish is cancelled", async ({ demo, page }) => {
  await demo("#race");
  for (const name of [/^Brute-force/, /^Thistlethwaite/, /^Greedy/])
    await page.getByRole("checkbox", { name }).click();
  await button(page, "Start the race").click();
  const lane = (name: string) => page.getByRole("listitem", { name, exact: true });

  await expect(figure(lane("brute-force"), "nodes")).toHaveText(/\d[MK]$/);
  await button(lane("brute-force"), "Cancel").click();
  await expect(lane("brute-force")).toContainText("cancelled");
  await page.reload();
  await expect(lane("genetic")).toContainText("Stickers wrong: 0");
  await expect(lane("two-phase")).toContainText("Fewest moves");
  await expect(lane("beginner")).toContainText("Pieces right: 20");

  const moves = Number(await figure(lane("two-phase"), "moves").textContent());
  expect(moves).toBeLessThanOrEqual(20);
  await lane("two-phase").getByRole("link", { name: "Watch these moves" }).click();
  await expect(figure(page, "Move count")).toHaveText(`0 / ${moves}`);
  await page.getByRole("slider").fill(String(moves));
  expect(await facelets(page)).toMatch(anySolved(3));
});

test("a lane that is cancelled on its way claims no moves that cannot be watched", async ({ demo, page }) => {
  const url = await demo("#race");
  const post = (path: string, data: object) => page.request.post(`${url}api/race/${path}`, { data });
  await post("start", { facelets: after("(R U F L2 D')7"), methods: ["greedy"] });
  const lane = page.getByRole("listitem", { name: "greedy" });
  await expect(figure(lane, "moves")).toHaveText(/\d/);
  await post("cancel", {});
  await expect(page.getByText("Finished")).toBeVisible();
  // On a busy machine it may have got stuck first, with moves to watch.
  await expect(figure(lane, "moves")).toHaveText((await lane.getByRole("link").isVisible()) ? /\d/ : "–");
});

test("the lookup halves a real table until it finds the cube, or proves it absent", async ({
  demo,
  page,
}) => {
  await demo("#cube?size=3&setup=R+U'+F2");
  await expect.poll(() => facelets(page)).toBe(after("R U' F2"));
  await page.getByRole("link", { name: "Lookup" }).click();
  const file = (await page.locator(".wanted code").textContent()) ?? "";
  const lines = readFileSync(join(TABLES, file), "ascii").trimEnd().split("\n");
  await expect(figure(page, "rows")).toHaveText((lines.length - 1).toLocaleString("en"));

  const finish = async () => {
    await expect(button(page, "One probe")).toBeEnabled();
    await button(page, "One probe").focus();
    do await page.keyboard.press("Enter");
    while (!/probes?$/.test((await headline(page).textContent()) ?? ""));
  };
  await finish();
  const read = await page
    .getByRole("list", { name: "Probes" })
    .getByRole("listitem")
    .evaluateAll((rows) => rows.map((row) => row.getAttribute("title") ?? ""));
  expect(read.filter((line) => !lines.includes(line))).toEqual([]);
  expect(read.length).toBeLessThanOrEqual(Math.log2(lines.length) + 2);
  await expect(headline(page)).toHaveText(`Found in ${read.length} probes`);
  await expect(figure(page, "Moves found")).toHaveText("F2 U R'");

  await page.goto(`${page.url().replace("lookup", "cube")}?size=3&setup=(R+U+F+L2)5`);
  await expect.poll(() => facelets(page)).toBe(after("(R U F L2)5"));
  await page.getByRole("link", { name: "Lookup" }).click();
  await finish();
  await expect(headline(page)).toHaveText(/^Not in this table/);
});
