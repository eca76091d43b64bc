import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { openTab, waitForText } from "./browser.ts";
import { figureOn } from "./playing.ts";

export const UPRIGHT = { width: 390, height: 844 };
export const SIDEWAYS = { width: 844, height: 390 };

/** Runs in the page: has the canvas painted anew, and finds where these words are painted. */
function findWords(words: string) {
  const canvas = document.querySelector("canvas")!;
  const context = canvas.getContext("2d")!;
  const glyphs: { glyph: string; x: number; y: number }[] = [];
  context.fillText = (glyph, x, y) => void glyphs.push({ glyph, x, y });
  canvas.dispatchEvent(new Event("contextrestored"));
  Reflect.deleteProperty(context, "fillText");
  canvas.dispatchEvent(new Event("contextrestored"));
  const start = glyphs.map(({ glyph }) => glyph[0]).join("").lastIndexOf(words);
  if (start < 0) return undefined;
  const { x, y } = glyphs[start + Math.floor((words.length - 1) / 2)];
  const { left, top } = canvas.getBoundingClientRect();
  return { x: left + x / devicePixelRatio, y: top + y / devicePixelRatio - 4 };
}

/** The middle of some words on the canvas, as a person would find it: by looking. */
export async function placeOf(page: Page, words: string) {
  await waitForText(page, words);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const place = await page.evaluate(findWords, words);
  if (place === undefined) throw new Error(`"${words}" is not painted`);
  return place;
}

export type Phone = Awaited<ReturnType<typeof openPhone>>;

/** A tab on a touch screen, with no keys. */
export async function openPhone(browser: Browser, options: BrowserContextOptions = {}) {
  const phone = { viewport: UPRIGHT, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
  const { page, problems, screen, waitFor } = await openTab(browser, { ...phone, ...options });
  const session = await page.context().newCDPSession(page);
  const frame = () => page.evaluate(() => new Promise(requestAnimationFrame));
  /** Puts fingers on exactly these points. */
  const fingers = (type: "Start" | "Move" | "End", ...touchPoints: { x: number; y: number }[]) =>
    session.send("Input.dispatchTouchEvent", { type: `touch${type}`, touchPoints });
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const press = async (...names: string[]) => {
    for (const name of names) await button(name).tap();
    await frame();
  };
  /** Swipes up a list until the words show. */
  const swipeTo = async (words: string) => {
    const box = (await page.locator("canvas").boundingBox())!;
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    for (let swipes = 0; swipes < 10 && !(await screen()).includes(words); swipes++) {
      await fingers("Start", { x, y });
      for (const dy of [30, 60, 100]) await fingers("Move", { x, y: y - dy });
      await fingers("End");
      await frame();
    }
  };
  const touch = async (words: string) => {
    const { x, y } = await placeOf(page, words);
    await page.touchscreen.tap(x, y);
    await frame();
  };
  return { page, problems, screen, waitFor, session, fingers, button, press, swipeTo, touch };
}

/** Plays to the end, gives a name as a phone's keyboard does, and finds the score after a reload. */
export async function playAndFindScore(phone: Phone, address: string, name: string) {
  const { page, session, screen, waitFor, button, press, swipeTo, touch } = phone;
  await page.goto(address);
  await touch("Classic");
  await press("move right", "rotate right");
  const { x, y } = (await button("hard drop").boundingBox())!;
  while (!(await screen()).includes("Game over")) await page.touchscreen.tap(x + 9, y + 9);
  await press(await button("change name").or(button("add your name")).innerText());
  await waitFor("Name");
  const score = figureOn(await screen(), "Score");
  // It composes a word, which shows at once, and then corrects it.
  await session.send("Input.imeSetComposition", { text: "xy", selectionStart: 2, selectionEnd: 2 });
  await waitFor("Name xy_");
  await session.send("Input.insertText", { text: name });
  await waitFor(`Name ${name}_`);
  await press("done", "top ten");
  await waitFor(`${name} ${score}`);
  await page.reload();
  await waitFor("Classic");
  await swipeTo("Progress");
  await touch("Progress");
  await touch("Top tens");
  await waitFor(`${name} ${score}`);
}
