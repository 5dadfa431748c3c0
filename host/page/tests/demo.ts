// Each test gets its own `cuber demo` and a page open on it.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { type Browser, test as base, expect, type Locator, type Page } from "@playwright/test";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const CUBER = process.env.CUBER_BIN ?? resolve(ROOT, "target/release/cuber");
export const TABLES = process.env.CUBER_TABLES ?? resolve(ROOT, "tables-text/data");
const NO_WEBGL = "HTMLCanvasElement.prototype.getContext = () => null";
const LABELS: Record<string, string> = {
  white: "U",
  red: "R",
  green: "F",
  yellow: "D",
  orange: "L",
  blue: "B",
};

interface Demo {
  /** Starts a server, and opens the page at `link`. Returns the server's address. */
  demo: (link?: string, options?: { args?: string[]; tables?: string }) => Promise<string>;
  /** Drawing in software is slow, so only tests about the 3D cube have WebGL. */
  webGl: boolean;
  /** Those that `demo` has started. */
  servers: ChildProcess[];
}

export const test = base.extend<Demo>({
  webGl: [false, { option: true }],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern
  servers: ({}, use) => use([]),
  demo: async ({ page, context, webGl, servers }, use, info) => {
    const faults: string[] = [];
    context.on("weberror", (fault) => faults.push(fault.error().message));
    context.on(
      "request",
      (request) =>
        /^(data:|http:\/\/(127\.0\.0\.1|class\.test):)/.test(request.url()) || faults.push(request.url()),
    );
    if (!webGl) await context.addInitScript(NO_WEBGL);

    await use(async (link = "", { args = [], tables = TABLES } = {}) => {
      const folders = { XDG_CONFIG_HOME: info.outputPath("config"), XDG_DATA_HOME: info.outputPath("data") };
      const env = { ...process.env, CUBER_TABLES: tables, ...folders };
      const server = spawn(CUBER, ["demo", "--no-open", "--port", "0", "--seed", "1", ...args], {
        env,
        stdio: ["ignore", "pipe", "ignore"],
      });
      servers.push(server);
      for await (const url of createInterface(server.stdout)) {
        await page.goto(url + link);
        return url;
      }
      throw new Error(`${CUBER} demo printed no address`);
    });
    await page.close();
    for (const server of servers) server.kill();
    expect(faults).toEqual([]);
  },
});

/** Runs the command line, as a second opinion. */
export const cuber = (...args: string[]) =>
  execFileSync(CUBER, args, {
    encoding: "utf8",
    stdio: "pipe",
    env: { ...process.env, CUBER_TABLES: TABLES },
  }).trim();

/** A file of the shared test data. Without that folder the test is skipped, except in CI. */
export function shared(path: string): string {
  const file = resolve(ROOT, "../shared", path);
  test.skip(!existsSync(file) && !process.env.CI, "../shared is absent");
  return file;
}

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });

/** A button that gives way to its opposite ignores a press that comes on the heels of the last. */
export const pressUntil = (pressed: Locator, result: Locator) =>
  expect(async () => {
    if (await pressed.isVisible()) await pressed.click({ timeout: 2000 });
    await expect(result).toBeVisible({ timeout: 500 });
  }).toPass();

/** Follows a link to another view, and waits for that view: a browser shows it a moment after the click. */
export async function open(page: Page, link: string): Promise<void> {
  const target = page.getByRole("link", { name: link, exact: true });
  const view = (await target.getAttribute("href"))?.match(/^#(\w+)/)?.[1];
  await target.click();
  await expect(page.locator("main")).toHaveClass(`${view}-view`);
}

/** The same link in a browser that has never seen the page. */
export async function elsewhere(browser: Browser, url: string): Promise<Page> {
  const page = await browser.newPage();
  await page.addInitScript(NO_WEBGL);
  await page.goto(url);
  return page;
}

export const headline = (page: Page) => page.locator(".stage h2");

export const figure = (within: Page | Locator, name: string) =>
  within.getByRole("status", { name, exact: true });

/** The stickers that a net shows, as facelets: white is U and green is F. */
export async function facelets(page: Page, net = "The cube"): Promise<string> {
  const stickers = page.getByRole("figure", { name: net, exact: true }).locator(".sticker");
  const colours = await stickers.evaluateAll((all) => all.map((sticker) => sticker.dataset.colour));
  return colours.map((colour) => LABELS[colour ?? ""] ?? "?").join("");
}

export const solved = (size: number) => [..."URFDLB"].map((face) => face.repeat(size * size)).join("");

/** Matches a cube with one colour on each face, whichever way up. */
export const anySolved = (size: number) => new RegExp(`^(([A-Z])\\2{${size * size - 1}}){6}$`);

export const after = (moves: string, start = solved(3)) => cuber("apply", moves, start);
