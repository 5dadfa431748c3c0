import { defineConfig } from "@playwright/test";

export default defineConfig({
  workers: 2,
  fullyParallel: true,
  forbidOnly: true,
  reporter: "list",
  timeout: 150_000,
  // A whole run of a robot is one wait, and it shares two cores with a browser.
  expect: { timeout: 60_000 },
  use: {
    viewport: { width: 1024, height: 768 },
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium-headless-shell",
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-quic",
        "--disable-sync",
        "--host-resolver-rules=MAP class.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        // WebGL in software, so that no graphics card is needed.
        "--use-angle=swiftshader",
        "--enable-unsafe-swiftshader",
        // Or every frame of the rest of the page would go through that software too.
        "--disable-gpu-compositing",
      ],
    },
  },
  projects: [
    { name: "views", testMatch: "*.spec.ts" },
    {
      name: "firefox",
      testMatch: "*.spec.ts",
      use: {
        browserName: "firefox",
        // An ordinary Firefox, through WebDriver BiDi.
        channel: "moz-firefox",
        launchOptions: {
          executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
          firefoxUserPrefs: { "network.dns.disabled": true, "network.dns.localDomains": "class.test" },
        },
      },
    },
    { name: "figures", testMatch: "figures.ts", workers: 1 },
    { name: "pictures", testMatch: "pictures.ts", use: { viewport: { width: 1600, height: 900 } } },
  ],
});
