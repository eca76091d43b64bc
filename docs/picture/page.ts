import { pathToFileURL } from "node:url";
import { openTab, type Tab, withBrowser, withServer } from "../../tests/support/browser.ts";
import { stackwell } from "../../tests/support/stackwell.ts";
import { UPRIGHT } from "../../tests/support/touch.ts";

type Maker = (home: string) => Promise<Uint8Array>;
type Window = Parameters<typeof openTab>[1];

/** Runs a command that must succeed. */
export async function run(command: string, cwd: string): Promise<void> {
  const { code, stderr } = await stackwell(command.split(" "), { cwd });
  if (code !== 0) throw new Error(`${command}: ${stderr}`);
}

function screenshot(
  address: string,
  window: Window,
  prepare?: (tab: Tab) => Promise<unknown>,
): Promise<Uint8Array> {
  return withBrowser(async (browser) => {
    const tab = await openTab(browser, { reducedMotion: "reduce", ...window });
    await tab.page.goto(address);
    await prepare?.(tab);
    await tab.frame();
    return tab.page.screenshot({ type: "jpeg", quality: 80 });
  });
}

/** An agent's game on the page. */
function game(window: Window): Maker {
  const play = async ({ choose, waitFor }: Tab): Promise<void> => {
    await choose("Watch", "Start");
    await waitFor(/Lines [4-9]/);
  };
  const options = ["--rules", "modern", "--seed", "5"];
  return () => withServer(options, ({ address }) => screenshot(address, window, play));
}

export const PAGE_PICTURES: Readonly<Record<string, Maker>> = {
  "page.jpg": game({ viewport: { width: 840, height: 520 } }),
  "phone.jpg": game({ viewport: UPRIGHT, hasTouch: true, isMobile: true }),
  async "report.jpg"(home) {
    await run("bench --agent dt10,bcts --games 5000 --report report.html", home);
    const viewport = { width: 900, height: 760 };
    return screenshot(pathToFileURL(`${home}/report.html`).href, { viewport });
  },
};
