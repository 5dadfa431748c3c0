import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import jsQR from "jsqr";
import { after, button, facelets, figure, headline, open, pressUntil, ROOT, test } from "./demo";

const PHOTOS = `${ROOT}/tests/samples/scans/3x3x3-black`;
const NAME = "<img src=x> Zoë";

test("a pupil joins on a phone, photographs a cube and sends it, and the robot makes it", async ({
  demo,
  page,
  context,
  request,
}) => {
  const url = await demo("", { args: ["--class", "127.0.0.1:0"] });
  const address = await figure(page, "Address").innerText();
  const code = await figure(page, "Code").innerText();

  const phone = await context.newPage();
  await phone.setViewportSize({ width: 390, height: 844 });
  // Like a laptop's address on the Wi-Fi, and unlike 127.0.0.1, this name is no secure context.
  await phone.goto(`http://${address.replace("127.0.0.1", "class.test")}/#join?code=AAAAAA`);
  expect(await phone.evaluate(() => isSecureContext)).toBe(false);
  await expect(phone.getByRole("alert")).toContainText("not this class's code");
  await phone.getByLabel("Code").fill(code.toLowerCase());
  await phone.keyboard.press("Enter");
  await expect(phone.getByRole("navigation").getByRole("link")).toHaveText([
    "Robot",
    "Cube",
    "Race",
    "Lookup",
    "Scan",
    "Send",
  ]);
  await expect(page.getByText("1 of 40 devices")).toBeVisible();
  await expect(button(phone, "Centre button")).toBeDisabled();
  await expect(button(phone, /Stop|Scramble/)).toHaveCount(0);

  await open(phone, "Scan");
  for (const face of "URFDLB") {
    const photo = {
      name: "image.jpg",
      mimeType: "image/jpeg",
      buffer: readFileSync(`${PHOTOS}/${face}.jpg`),
    };
    await phone.getByLabel("Take a photo").setInputFiles(photo);
  }
  await button(phone, "Check the colours").click();
  await open(phone, "Solve this cube");
  const cube = readFileSync(`${PHOTOS}/expected.txt`, "utf8").trim();
  await expect.poll(() => facelets(phone)).toBe(cube);

  await open(phone, "Send");
  await phone.getByLabel("Name").fill(NAME);
  await button(phone, "Send to the teacher").click();
  await expect(phone.getByRole("status")).toHaveText("Sent. It is number 1 in the queue.");
  await button(phone, "Scramble").click();
  await phone.getByLabel("Moves").fill("R U");
  await expect.poll(() => facelets(phone, "The cube to send")).toBe(after("R U"));
  await button(phone, "Send to the teacher").click();
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  const entries = page.getByRole("region", { name: "Queue" }).getByRole("listitem");
  await expect(entries.locator("bdi")).toHaveText([NAME, NAME]);
  await entries.first().getByRole("link", { name: "Show" }).click();
  await expect.poll(() => facelets(page)).toBe(cube);
  for (const device of [page, phone]) {
    expect(await device.evaluate(() => location.href + JSON.stringify(localStorage))).not.toContain("Zo");
  }

  await open(phone, "Robot");
  await request.post(`${url}api/robot`, { data: { order: "speed", speed: 1000 } });
  await page.getByRole("link", { name: /^Class/ }).click();
  await button(entries.first(), "Make").click();
  for (const device of [page, phone])
    await expect(headline(device)).toHaveText(/^Pattern made in \d+ moves$/);
  await expect(page.getByRole("img", { name: /face with its grid/ })).toHaveCount(6);
  await expect(phone.getByRole("img", { name: /face with its grid/ })).toHaveCount(0);

  await page.getByRole("link", { name: /^Class/ }).click();
  await button(page, "Close the class").click();
  await expect(phone.getByRole("heading", { name: "The class is closed" })).toBeVisible();
  await expect(phone.getByRole("alert")).toHaveCount(0);
  await pressUntil(button(page, "Open the class"), button(page, "Close the class"));
  const link = (await page.getByRole("img", { name: /^QR/ }).evaluate(pixelsOf).then(readQr)) ?? "";
  expect(link).toBe(`http://${address}/#join?code=${await figure(page, "Code").innerText()}`);
  await phone.goto(link.replace("127.0.0.1", "class.test"));
  await expect(phone).toHaveTitle("Robot · Cuber");
});

function pixelsOf(picture: HTMLImageElement): number[] {
  const context = new OffscreenCanvas(150, 150).getContext("2d");
  context?.drawImage(picture, 0, 0, 150, 150);
  return [...(context?.getImageData(0, 0, 150, 150).data ?? [])];
}

const readQr = (pixels: number[]) => jsQR(new Uint8ClampedArray(pixels), 150, 150)?.data;

test("a server that hangs is noticed, and so is its return", async ({ demo, page, servers }) => {
  await page.clock.install();
  await demo();
  await expect(headline(page)).toHaveText("Press the button on the brick");
  servers[0]?.kill("SIGSTOP");
  try {
    await page.clock.fastForward(10_000);
    await expect(page.getByRole("alert")).toContainText("Cuber has gone silent");
  } finally {
    servers[0]?.kill("SIGCONT");
  }
  await expect(page.getByRole("alert")).toHaveCount(0);
});
