import type { Browser, BrowserContextOptions } from "playwright-core";
import { DOUBLE_CLICK } from "../../render/web/input/clicks.ts";
import { openTab } from "./browser.ts";
import { figureOn } from "./playing.ts";

export const UPRIGHT = { width: 390, height: 844 };
export const SIDEWAYS = { width: 844, height: 390 };

export type Phone = Awaited<ReturnType<typeof openPhone>>;

/** A tab on a touch screen, with no keys. */
export async function openPhone(browser: Browser, options: BrowserContextOptions = {}) {
  const phone = { viewport: UPRIGHT, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
  const tab = await openTab(browser, { ...phone, ...options });
  const { page, frame, find, button } = tab;
  const session = await page.context().newCDPSession(page);
  /** Puts fingers on exactly these points. */
  const fingers = (type: "Start" | "Move" | "End", ...touchPoints: { x: number; y: number }[]) =>
    session.send("Input.dispatchTouchEvent", { type: `touch${type}`, touchPoints });
  let last = { x: 0, y: 0, at: 0 };
  /** Taps each button in turn, but never so soon and so near as to make a double tap. */
  const press = async (...names: (string | RegExp)[]) => {
    for (const name of names) {
      await button(name).scrollIntoViewIfNeeded();
      const box = (await button(name).boundingBox())!;
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      if (Math.hypot(x - last.x, y - last.y) <= DOUBLE_CLICK.pixels + 2) {
        await page.waitForTimeout(last.at + DOUBLE_CLICK.ms - performance.now());
      }
      await button(name).tap();
      last = { x, y, at: performance.now() };
      await frame();
    }
  };
  /**
   * Moves a finger this many squares from the middle of the well, and lifts it. The events are made in
   * the page, since a busy machine would turn a flick that is sent step by step into a slow drag.
   */
  const swipe = async (columns: number, rows: number) => {
    await find("img", /^Well/).evaluate((well, [columns, rows]) => {
      const { x, y, width, height } = well.getBoundingClientRect();
      for (const [type, share] of [["down", 0], ["move", 1], ["up", 1]] as const) {
        const clientX = x + width * (0.55 + share * 1.01 * columns / 10);
        const clientY = y + height / 2 + share * rows * width / 10;
        const init = { clientX, clientY, pointerType: "touch", bubbles: true };
        well.dispatchEvent(new PointerEvent(`pointer${type}`, init));
      }
    }, [columns, rows]);
    await frame();
  };
  return { ...tab, session, fingers, press, swipe };
}

/** Plays to the end, gives a name as a phone's keyboard does, and finds the score after a reload. */
export async function playAndFindScore(phone: Phone, address: string, name: string) {
  const { page, session, screen, waitFor, find, press, swipe } = phone;
  await page.goto(address);
  await press("Classic");
  await swipe(1, 0);
  while (!(await screen()).includes("Game over")) await swipe(0, 3);
  const score = figureOn(await screen(), "Score");
  await press(/^(change|add your) name/);
  await find("textbox", "Name").waitFor();
  // It composes a word, and then corrects it.
  await session.send("Input.imeSetComposition", { text: "xy", selectionStart: 2, selectionEnd: 2 });
  await session.send("Input.insertText", { text: name });
  await press("done", "top ten");
  await waitFor(`${name} ${score}`);
  await page.reload();
  await press("Progress", "Top tens");
  await waitFor(`${name} ${score}`);
}
