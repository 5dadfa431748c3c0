// Makes the pictures in docs/images from the running product.

import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { button, figure, headline, ROOT, test } from "./demo";
import { checkCables, press, setByEye, setSpeed, solve } from "./owner";

test.use({ webGl: true });

const save = (page: Page, name: string) =>
  page.screenshot({ path: join(ROOT, "docs/images", `${name}.png`), animations: "disabled" });

test("robot", async ({ demo, page }) => {
  // Drawing in software is slow, so the run reaches its moment while another view is open.
  await demo("#race");
  await page.evaluate(async () => {
    const headers = { "content-type": "application/json" };
    const tell = (order: object) =>
      fetch("/api/robot", { method: "POST", headers, body: JSON.stringify(order) });
    const events = new EventSource("/api/events");
    const until = (topic: string, wanted: RegExp) =>
      new Promise((done) => events.addEventListener(topic, ({ data }) => wanted.test(data) && done(data)));
    await tell({ order: "scramble", robot: "crane", size: 4 });
    await tell({ order: "speed", speed: 20 });
    await tell({ order: "start" });
    await until("run", /"turned":[1-9]\d/);
    await tell({ order: "speed", speed: 1 });
    await until("mechanism", /"last":[12],/);
    await tell({ order: "speed", speed: 0.1 });
  });
  await page.getByRole("link", { name: "Robot" }).click();
  await page.waitForTimeout(2000);
  await save(page, "robot");
});

test("lookup", async ({ demo, page }) => {
  await demo("#lookup");
  await button(page, "A cube 3 turns from solved").click();
  await expect(button(page, "Look it up")).toHaveClass(/primary/);
  await button(page, "Look it up").click();
  await expect(headline(page)).toHaveText(/^Found/);
  await save(page, "lookup");
});

test.describe(() => {
  test.use({ webGl: false, viewport: { width: 1280, height: 800 } });

  test("rescue and history", async ({ demo, page }) => {
    const url = await demo();
    await page.request.post(`${url}api/robot`, { data: { order: "speed", speed: 1000 } });
    await button(page, "Misread").click();
    await expect(button(page, "Go on")).toBeVisible();
    await save(page, "rescue");

    await button(page, "MindCub3r").click();
    await page.request.post(`${url}api/robot`, { data: { order: "repeat", rounds: 2 } });
    await page.request.post(`${url}api/robot`, { data: { order: "jam" } });
    await expect(page.getByText("Solved 2 of 2")).toBeVisible();
    await page.getByRole("link", { name: "History" }).click();
    await expect(page.locator("tbody tr")).toHaveCount(5);
    await save(page, "history");
  });
});

test("setup", async ({ demo, page }) => {
  test.slow();
  await page.setViewportSize({ width: 1024, height: 720 });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await demo("#setup");
  const picture = async (name: string, text: RegExp) => {
    await expect(headline(page)).toHaveText(text);
    await setSpeed(page, 1);
    await page.mouse.move(0, 0);
    await page.waitForTimeout(1000);
    await save(page, `setup-${name}`);
    await setSpeed(page, 1000);
  };
  await press(page, "Wrongly cabled");
  await picture("connect", /^A simulated/);
  await checkCables(page, "ABCD", (port) => (port === "C" ? picture("cables", /^Did/) : undefined));
  await picture("camera", /^A good view/);
  await button(page, "Fit the robot").click();
  await press(page, "Show me");
  await picture("fit", /^All heights/);
  await setByEye(page, ["All heights", "Row 2", "Row 3", "Scan: whole cube", "Scan: clear"]);
  await solve(page);
  await picture("solve", /^Solved/);
});

test("class", async ({ demo, page, request }) => {
  await demo("", { args: ["--class", "127.0.0.1:0"] });
  const api = `http://${await figure(page, "Address").innerText()}/api/class`;
  await request.post(`${api}/join`, { data: { code: await figure(page, "Code").innerText() } });
  for (const data of [
    { name: "Table 4", kind: "pattern", size: 5, pattern: "chequerboard" },
    { name: "Back row", kind: "scramble", size: 3, moves: "R U F' D2 L B'" },
    { kind: "pattern", size: 3, pattern: "cube-in-cube" },
  ]) {
    await request.post(`${api}/send`, { data });
  }
  await expect(button(page, "Make")).toHaveCount(3);
  await save(page, "class");
});
