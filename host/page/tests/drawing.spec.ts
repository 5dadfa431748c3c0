import { expect, type Page } from "@playwright/test";
import { after, button, facelets, solved, test } from "./demo";

test.use({ webGl: true, hasTouch: true });

/** The number of draw calls in each frame since the last look. */
type Counted = Window & { frames3d?: number[] };
const takeFrames = (page: Page) => page.evaluate(() => (window as Counted).frames3d?.splice(0) ?? []);

test.beforeEach(({ page }) =>
  page.addInitScript(() => {
    const frames: number[] = [];
    (window as Counted).frames3d = frames;
    const gl = WebGL2RenderingContext.prototype;
    for (const name of Object.keys(gl).filter((name) => /^(draw(Arrays|Elements)|clear$)/.test(name))) {
      const original = Reflect.get(gl, name);
      Reflect.set(gl, name, function (this: WebGL2RenderingContext, ...args: unknown[]) {
        frames.push(name === "clear" ? 0 : (frames.pop() ?? 0) + 1);
        return original.apply(this, args);
      });
    }
  }),
);

/** A point of the 3D cube's canvas, in shares of its shorter side from its middle. */
async function point(page: Page, x: number, y: number): Promise<[number, number]> {
  const box = await page.getByRole("img", { name: /^A .* cube$/ }).boundingBox();
  if (!box) throw new Error("the cube is not on the page");
  const side = Math.min(box.width, box.height);
  return [box.x + box.width / 2 + x * side, box.y + box.height / 2 + y * side];
}

test("a 7x7x7 takes two draw calls a frame, and none at rest", async ({ demo, page }) => {
  await demo("#cube?size=7");
  await expect.poll(() => facelets(page)).toBe(solved(7));
  await page.keyboard.press("r");
  await expect.poll(() => facelets(page)).toBe(after("R", solved(7)));
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  expect(Math.max(...(await takeFrames(page)))).toBe(2);
  await page.waitForTimeout(400);
  expect(await takeFrames(page)).toEqual([]);
});

test("a drag by mouse or finger turns the layer under it, and a tap paints the sticker under it", async ({
  demo,
  page,
  browserName,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await demo("#cube");
  await expect.poll(() => takeFrames(page)).not.toEqual([]);
  const drag = async (from: [number, number], by: [number, number]) => {
    const [x, y] = await point(page, ...from);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + by[0], y + by[1]);
    await page.mouse.up();
  };
  await drag([0.03, 0.17], [0, -40]);
  await drag([-0.14, -0.03], [-40, -10]);
  await drag([-0.14, 0.13], [0, 40]);
  await drag([-0.55, 0], [3, 0]);
  await expect.poll(() => facelets(page)).toBe(after("R U M"));

  test.skip(browserName === "firefox", "only Chromium's driver can drag a finger");
  const screen = await page.context().newCDPSession(page);
  const swipe = async (from: [number, number], by: [number, number]) => {
    const [x, y] = await point(page, ...from);
    const along = (share: number) => [{ x: x + share * by[0], y: y + share * by[1] }];
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: along(0) });
    for (const share of [0.25, 0.5, 1])
      await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: along(share) });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await swipe([-0.14, -0.03], [60, 15]);
  await swipe([0.03, 0.17], [0, 60]);
  await expect.poll(() => facelets(page)).toBe(after("R U M U' R'"));

  await button(page, "Reset").click();
  await expect.poll(() => facelets(page)).toBe(solved(3));
  const [x, y] = await point(page, -0.14, 0.13);
  expect(await colourAt(page, x, y)).toBe("green");
  await button(page, "Paint").click();
  await button(page, "Red").click();
  await page.touchscreen.tap(...(await point(page, -0.14, 0.13)));
  await expect(button(page, /^Front 5: red/)).toBeVisible();
});

/** Which of red, green and blue is strongest in one pixel of the screen. */
async function colourAt(page: Page, x: number, y: number): Promise<string | undefined> {
  const png = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
  const rgb = await page.evaluate(
    async (bytes) => {
      const pen = new OffscreenCanvas(1, 1).getContext("2d");
      pen?.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      return [...(pen?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? [])];
    },
    [...png],
  );
  return ["red", "green", "blue"][rgb.indexOf(Math.max(...rgb))];
}

test("the mechanism is drawn as it moves", async ({ demo, page }) => {
  await demo();
  await expect(page.getByRole("img", { name: "The CraneCuber" })).toBeVisible();
  await button(page, "10×").click();
  await button(page, "Centre button").click();
  await expect(page.getByRole("img", { name: "Right face with its grid" })).toBeVisible();
  await button(page, "Stop").click();
  const frames = await takeFrames(page);
  expect(frames.length).toBeGreaterThan(4);
  expect(Math.max(...frames)).toBe(9);
});
