// Makes the pictures in docs/images from the running product.

import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { button, figure, headline, ROOT, test } from "./demo";

test.use({ webGl: true });

const save = (page: Page, name: string) =>
  page.screenshot({ path: join(ROOT, "docs/images", `${name}.png`), animations: "disabled" });

test("robot", async ({ demo, page }) => {
  const url = await demo();
  const setSpeed = (speed: number) =>
    page.request.post(`${url}api/robot`, { data: { order: "speed", speed } });
  await button(page, "4×4×4").click();
  await button(page, "Dim").click();
  await setSpeed(20);
  await button(page, "Centre button").click();
  await expect(figure(page, "moves")).toHaveText(/^[23]\d /, { timeout: 60_000 });
  await setSpeed(1);
  // Slow to a crawl as the turntable takes a layer past square, which is when the turn shows best.
  await page.evaluate(
    () =>
      new Promise<void>((done) => {
        new EventSource("/api/events").addEventListener("mechanism", ({ data }) => {
          const { layers, from, to } = JSON.parse(data);
          if (layers?.last <= 2 && from.twist === 0 && to.twist !== 0) done();
        });
      }),
  );
  await setSpeed(0.1);
  await page.waitForTimeout(1500);
  await save(page, "robot");
});

test("race", async ({ demo, page }) => {
  await demo("#race");
  await page.getByRole("checkbox", { name: /^Brute-force/ }).check();
  await button(page, "Start the race").click();
  await expect(page.getByText("Finished")).toBeVisible({ timeout: 60_000 });
  await save(page, "race");
});

test("lookup", async ({ demo, page }) => {
  await demo("#lookup");
  await button(page, "A cube 3 turns from solved").click();
  await expect(button(page, "Look it up")).toHaveClass(/primary/);
  await button(page, "Look it up").click();
  await expect(headline(page)).toHaveText(/^Found/);
  await save(page, "lookup");
});
