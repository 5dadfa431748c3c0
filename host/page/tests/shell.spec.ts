import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { button, headline, test } from "./demo";

test("other sites, long bodies and wild values are refused in plain words", async ({
  demo,
  page,
  request,
}) => {
  const url = await demo("#cube?size=99");
  await expect(page.getByRole("alert")).toHaveText(
    "This page shows sizes 2 to 7, not 99; choose one of those",
  );

  const refusal = async (path: string, data: object, headers = {}) => {
    const response = await request.post(`${url}api/${path}`, { data, headers });
    return `${response.status()} ${await response.text()}`;
  };
  const start = { order: "start" };
  expect(await refusal("robot", start, { origin: "http://site.example" })).toMatch(
    /^403 only Cuber's own page/,
  );
  expect(await refusal("robot", start, { host: "site.example" })).toMatch(/^403/);
  expect(await refusal("robot", { order: "speed", speed: 0 })).toMatch(/^422 0 is out of range/);
  expect(await refusal("film", { size: 3, moves: "R ".repeat(40_000) })).toMatch(/^413 that is too much/);
  expect(await refusal("film", { size: 3, moves: "(R U)2000" })).toMatch(/^422 that is 4000 moves/);
  const facelets = [..."URFDLB"].map((face) => face.repeat(9)).join("");
  expect(await refusal("race/start", { facelets, methods: Array(13).fill("greedy") })).toMatch(
    /^422 12 searches/,
  );
  const code = async (data: object) =>
    (await request.post(`${url}api/film`, { data })).headers()["cuber-code"];
  expect(await code({ size: 3, moves: "Q" })).toBe("notation");
  expect(await code({})).toBe("usage");
  await page.getByRole("link", { name: "Robot" }).click();
  await expect(headline(page)).toHaveText("Press the button on the brick");
});

test("stickers show their colours' letters on request", async ({ demo, page }) => {
  await demo("#cube");
  await button(page, "Letters").click();
  await expect(page.getByRole("figure", { name: "The cube" })).toHaveText(
    [..."WRGYOB"].map((letter) => letter.repeat(9)).join(""),
  );
});

test("a first start shows the tables' progress, and offers a size once it is ready", async ({
  demo,
  page,
}, info) => {
  await demo("", { tables: info.outputPath("tables") });
  await expect(page.getByText(/^Building \d×\d×\d tables$/)).toBeVisible();
  await expect(button(page, "7×7×7")).toBeDisabled();
  await expect(button(page, "3×3×3")).toBeEnabled({ timeout: 60_000 });
});

test("tables that cannot be built are explained", async ({ demo, page }, info) => {
  const file = info.outputPath("not-a-folder");
  writeFileSync(file, "");
  await demo("", { tables: file });
  await expect(page.getByRole("alert")).toContainText("not-a-folder");
});
