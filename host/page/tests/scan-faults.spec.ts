// The Scan view with photos as people bring them.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { after, button, facelets, headline, ROOT, shared, test } from "./demo";

const SAMPLE = join(ROOT, "tests/samples/scans/3x3x3-black");
const CUBE = readFileSync(join(SAMPLE, "expected.txt"), "ascii").trim();

const file = (name: string, buffer: Buffer) => ({ name, mimeType: "image/jpeg", buffer });
const photo = (face: string, name = `${face}.jpg`) => file(name, readFileSync(join(SAMPLE, `${face}.jpg`)));
const named = () => [..."URFDLB"].map((face) => photo(face));
const fromPhone = (faces: string) => [...faces].map((face, at) => photo(face, `IMG_000${at + 1}.jpg`));

const tiles = (page: Page) => page.locator(".photo-net img");
const tile = (page: Page, face: string) => button(page, `${face} face`).locator("img");

async function pick(page: Page, files: ReturnType<typeof file>[]): Promise<void> {
  const placed = page.waitForResponse(/api\/scan$/);
  await page.getByLabel("Photos", { exact: true }).setInputFiles(files);
  await placed;
}

async function expectCube(page: Page, cube = CUBE): Promise<void> {
  await button(page, "Check the colours").click();
  await expect.poll(() => facelets(page, "Resolved cube")).toBe(cube);
  await button(page, "Photos").first().click();
}

test("a phone's photos find their faces, and tiles can be swapped and turned", async ({
  demo,
  page,
  browserName,
}) => {
  await demo("#scan");
  await pick(page, fromPhone("FRBLUD"));
  await expect(page.getByText("The photos were moved")).toBeVisible();
  await expectCube(page);

  const mismatch = page.getByRole("status").filter({ hasText: "do not make up the pieces" });
  await button(page, "Turn front").click();
  await expect(mismatch).toBeVisible();
  await expect(tile(page, "Front")).toHaveAttribute("style", /rotate\(90deg\)/);
  await button(page, "Arrange them for me").click();
  await expect(mismatch).toBeHidden();

  test.skip(browserName === "firefox", "its driver cannot drag and drop");
  const front = (await tile(page, "Front").getAttribute("src")) ?? "";
  await button(page, "Front face").dragTo(button(page, "Top face"));
  await expect(tile(page, "Top")).toHaveAttribute("src", front);
  await button(page, "Swap front").click();
  await button(page, "Top face").click();
  await expect(tile(page, "Front")).toHaveAttribute("src", front);
  await expect(mismatch).toBeHidden();

  await button(page, "Flip").click();
  await expect(page.getByText("the mirror image of the usual one")).toBeVisible();
});

test("a photo goes to the selected face, and bad files lose nothing", async ({ demo, page }) => {
  await demo("#scan");
  await button(page, "Front face").click();
  await pick(page, fromPhone("F"));
  await expect(tile(page, "Front")).toBeVisible();
  await expect(tiles(page)).toHaveCount(1);

  await pick(page, [file("`notes`.txt", Buffer.from("notes")), ...named()]);
  await expect(page.getByRole("alert").locator("code")).toHaveText("notes");
  await expect(tiles(page)).toHaveCount(6);
  await pick(page, fromPhone("FRBLUD").with(1, file("IMG_0002.jpg", Buffer.from("cut short"))));
  await expect(page.getByRole("alert")).toContainText("IMG_0002.jpg");
  await expect(tiles(page)).toHaveCount(5);
  await button(page, "Undo").click();
  await expect(page.getByRole("alert")).toBeHidden();
  await expectCube(page);

  const drop = () => new DragEvent("drop", { bubbles: true, cancelable: true });
  const opensTab = await page.evaluate(`document.querySelector("aside").dispatchEvent((${drop})())`);
  expect(opensTab).toBe(false);
});

test("a retake asks for one face, and corrections on the others stay", async ({ demo, page }, info) => {
  const video = info.outputPath("top.mjpeg");
  writeFileSync(video, Buffer.concat(Array(7).fill(photo("U").buffer)));
  await demo("#scan", { args: ["--video", video] });
  await pick(page, named());
  await button(page, "Check the colours").click();
  const wrong = CUBE[18] === "U" ? "Red" : "White";
  await button(page, wrong).click();
  await button(page, /^Front 1: /).click();
  await expect(page.getByText("Calibrate opens once")).toBeVisible();

  await button(page, "Photos").first().click();
  await button(page, "Top face").click();
  await button(page, "Retake top").click();
  await expect(tiles(page)).toHaveCount(5);
  await button(page, "Camera").click();
  await expectCube(page, [...CUBE].with(18, wrong === "Red" ? "R" : "U").join(""));
  await expect(page.getByRole("alert")).toBeHidden();
});

test("one of several cubes is chosen, and keeps its colours in the Cube view", async ({ demo, page }) => {
  // A half turn of the top, with the right face photographed on its side.
  const cube = [...after("U2")];
  const turned = [...cube.slice(0, 9), ...[6, 3, 0, 7, 4, 1, 8, 5, 2].map((at) => cube[9 + at])];
  const url = await demo("#scan");
  const sample = (facelets: string) => page.request.post(`${url}api/scan/sample`, { data: { facelets } });
  await sample([...turned, ...cube.slice(18, 36), ...cube.slice(36).reverse()].join(""));
  await button(page, "Pick your cube").click();
  await expect(headline(page)).toHaveText("Which of these is your cube?");
  await button(page, "Cube 1").click();
  await expect(headline(page)).toHaveText("A real 3×3×3 cube");

  const japanese = CUBE.replace(/[DB]/g, (face) => (face === "D" ? "B" : "D"));
  await sample(japanese);
  await expect.poll(() => facelets(page, "Resolved cube")).toBe(japanese);
  await expect(page.getByText("Hold the cube with white on top, green in front.")).toBeVisible();
  await page.getByRole("link", { name: "Solve this cube" }).click();
  await expect.poll(() => facelets(page)).toBe(japanese);
  await page.reload();
  await expect.poll(() => facelets(page)).toBe(japanese);
});

test("the plot agrees with its figures, and profiles are kept", async ({ demo, page }, info) => {
  const folder = shared("scans/photos/3x3x3-01");
  await demo("#scan");
  await pick(page, named());
  await button(page, "Calibrate").click();
  await page.getByLabel("Name").fill("room 4");
  await button(page, "Save these colours").click();
  await expect(page.getByText("Saved as")).toBeVisible();
  const saved = (name: string) => readFileSync(info.outputPath(`config/cuber/colours/${name}.toml`), "utf8");
  const first = saved("room 4");

  await button(page, "Photos").first().click();
  await pick(
    page,
    [..."URFDLB"].map((face) => file(`${face}.jpg`, readFileSync(join(folder, `${face}.jpg`)))),
  );
  await button(page, "Calibrate").click();
  await expect(page.locator(".pairs .close")).toHaveCount(0);
  const circles = await page
    .locator(".reach")
    .evaluateAll((all) => all.map((it) => ["cx", "cy", "r"].map((key) => Number(it.getAttribute(key)))));
  expect(circles).toHaveLength(6);
  for (const [at, [x = 0, y = 0, r = 0]] of circles.entries()) {
    for (const [u = 0, v = 0, s = 0] of circles.slice(0, at)) {
      expect(Math.hypot(x - u, y - v)).toBeGreaterThan(r + s);
    }
  }
  await page.getByLabel("Name").fill("room 4");
  await button(page, "Save these colours").dblclick();
  await expect(page.getByText("Saved as")).toBeVisible();
  expect(saved("room 4.previous")).toBe(first);

  await demo("#scan");
  await expect(page.getByLabel("Profile")).toHaveValue("room 4");
  await page.getByLabel("Profile").selectOption("");
  await expect
    .poll(() => readFileSync(info.outputPath("config/cuber/colours.toml"), "utf8"))
    .toBe("version = 1\n");
});
