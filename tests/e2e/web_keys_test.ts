import assert from "node:assert/strict";
import { place } from "../app/store/support.ts";
import {
  needsBrowser,
  openTab,
  type Server,
  type Tab,
  withBrowser,
  withServer,
} from "../support/browser.ts";

async function boundKeys({ page, choose, tap, waitFor }: Tab, { address }: Server) {
  const type = (key: string, code: string) =>
    page.locator("#game").dispatchEvent("keydown", { key, code });
  await page.goto(address);
  await choose("Classic");
  await waitFor("Score 0");
  await tap("Shift");
  await waitFor(/Score [1-9]/);
  await type("ф", "KeyA");
  await waitFor("Paused");
  await type("ь", "KeyM");
  await waitFor("sound on");
}

async function keysAlone({ page, tap, find, waitFor }: Tab) {
  const focused = () =>
    page.locator(":focus").ariaSnapshot().then((text) => /"(.*?)"/.exec(text)?.[1]);
  await tap("ArrowDown");
  assert.equal(await focused(), "restart");
  await tap("Tab", "Tab", "Tab");
  assert.equal(await focused(), "options");
  await tap("Enter");
  await find("heading", "Options").waitFor();
  await tap("ArrowDown", "ArrowDown", "ArrowRight");
  await waitFor("1 frame,");
  assert.equal(await focused(), "DAS");
}

async function commandKey({ page, choose, screen, waitFor }: Tab, { address }: Server) {
  await page.goto(address);
  await choose("Classic");
  await page.keyboard.down("ArrowDown");
  await waitFor(/Score [1-9]/);
  // On macOS, the arrow's release would never come.
  await page.keyboard.press("Meta");
  await page.waitForTimeout(100);
  const [score] = /Score \d+/.exec(await screen())!;
  await page.waitForTimeout(300);
  assert.equal(/Score \d+/.exec(await screen())![0], score);
  await page.keyboard.up("ArrowDown");
}

/** Runs in the page: holds one of a pad's buttons or axes for two frames. The second is a cheap pad. */
async function strike([index, input]: readonly [number, number | number[]]) {
  const padsWith = (held?: number | number[]) =>
    ["standard", ""].map((mapping, i) => ({
      ...{ index: i, mapping, axes: i === index && Array.isArray(held) ? held : [0, 0] },
      buttons: Array.from({ length: 16 }, (_, b) => ({ pressed: i === index && b === held })),
    })) as unknown as Gamepad[];
  dispatchEvent(new Event("gamepadconnected"));
  for (const held of [input, input, undefined, undefined]) {
    navigator.getGamepads = () => padsWith(held);
    await new Promise(requestAnimationFrame);
  }
}

async function gamepads({ page, find, button, choose, waitFor }: Tab, { address, home }: Server) {
  const [A, B, START, UP, RIGHT] = [0, 1, 9, 12, 15];
  const press = async (pad: number, ...inputs: (number | number[])[]) => {
    for (const input of inputs) await page.evaluate(strike, [pad, input] as const);
  };
  await page.goto(address);
  await button("Options").focus();
  await press(0, A);
  await button("Name").focus();
  await press(0, A, UP, UP, RIGHT, A);
  await waitFor("Name BA");
  await choose("Gamepad", "Hard drop");
  await press(1, 7);
  await waitFor("Hard drop button 7");
  await press(0, B, B);
  await choose("Versus");
  await button("Watch two agents").focus();
  await press(0, UP, A);
  await find("timer", /^/).waitFor();
  await find("timer", /^/).waitFor({ state: "hidden" });
  await press(1, ...Array(5).fill([-1, 0]), 7);
  const stacks = () => page.getByRole("img", { name: /^Well/ }).allTextContents();
  await waitFor(/\n#[#.]{9}\n/);
  assert.deepEqual((await stacks()).map((stack) => stack.includes("#")), [false, true]);
  await press(0, START);
  await find("dialog", "Paused").waitFor();
  assert.match(
    Deno.readTextFileSync(`${home}/config/stackwell/config.yaml`),
    /hardDrop: \[button 7/,
  );
}

Deno.test(
  "keys and gamepads on the page",
  needsBrowser,
  (test) =>
    withServer(["--seed", "3"], (server) =>
      withBrowser(async (browser) => {
        place(`${server.home}/config/stackwell/config.yaml`, "keys: {hardDrop: shift, pause: ф}\n");
        const tab = await openTab(browser);
        await test.step("Shift and another script's letters do what they are bound to", () =>
          boundKeys(tab, server));
        await test.step("arrows and Tab work a box and a menu", () => keysAlone(tab));
        await test.step("Cmd lets go of a held key", () => commandKey(tab, server));
        await test.step("pads work menus, are rebound, and have a seat each", () =>
          gamepads(tab, server));
        assert.deepEqual(tab.problems, []);
      })),
);
