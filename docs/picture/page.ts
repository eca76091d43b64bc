import { pathToFileURL } from "node:url";
import { openTab, type Tab, withBrowser, withServer } from "../../tests/support/browser.ts";
import { stackwell } from "../../tests/support/stackwell.ts";
import { openPhone } from "../../tests/support/touch.ts";

/** Runs a command that must succeed. */
export async function run(command: string, cwd: string): Promise<void> {
  const { code, stderr } = await stackwell(command.split(" "), { cwd });
  if (code !== 0) throw new Error(`${command}: ${stderr}`);
}

const screenshot = ({ page }: Tab): Promise<Uint8Array> =>
  page.screenshot({ type: "jpeg", quality: 80 });

/** Swipes, in columns and rows. */
const [DROP, HOLD] = [[0, 6], [0, -6]];
const OPENING = [[-3, 0], DROP, HOLD, DROP, [4, 0], DROP, [-3, 0], DROP];

export const PAGE_PICTURES: Readonly<Record<string, (home: string) => Promise<Uint8Array>>> = {
  "page.jpg": () =>
    withServer(
      ["--rules", "modern", "--seed", "5"],
      ({ address }) =>
        withBrowser(async (browser) => {
          const viewport = { width: 840, height: 520 };
          const tab = await openTab(browser, { viewport, reducedMotion: "reduce" });
          await tab.page.goto(address);
          await tab.choose("Watch", "Start");
          await tab.waitFor(/Lines [4-9]/);
          // The cleared rows are white for a moment.
          await tab.page.waitForTimeout(500);
          return screenshot(tab);
        }),
    ),
  "phone.jpg": () =>
    withServer(["--seed", "5"], ({ address }) =>
      withBrowser(async (browser) => {
        const phone = await openPhone(browser, { deviceScaleFactor: 1, reducedMotion: "reduce" });
        await phone.page.goto(address);
        await phone.press("Sprint");
        await phone.waitFor(/0:0[1-9]\./);
        for (const [columns, rows] of OPENING) {
          await phone.swipe(columns, rows);
          await phone.page.waitForTimeout(500);
        }
        return screenshot(phone);
      })),
  async "report.jpg"(home) {
    await run("bench --agent dt10,bcts --games 5000 --report report.html", home);
    return withBrowser(async (browser) => {
      const tab = await openTab(browser, { viewport: { width: 900, height: 1090 } });
      await tab.page.goto(pathToFileURL(`${home}/report.html`).href);
      return screenshot(tab);
    });
  },
};
