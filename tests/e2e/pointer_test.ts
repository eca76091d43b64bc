// The page with a mouse and with fingers, and no keys but the phone's own.
import assert from "node:assert/strict";
import type { Browser } from "playwright-core";
import { needsBrowser, openTab, withBrowser, withServer } from "../support/browser.ts";
import { figureOn } from "../support/playing.ts";
import {
  openPhone,
  type Phone,
  placeOf,
  playAndFindScore,
  SIDEWAYS,
  UPRIGHT,
} from "../support/touch.ts";

async function byMouse(browser: Browser, address: string) {
  const { page, waitFor, problems } = await openTab(browser);
  const click = async (words: string) => {
    const { x, y } = await placeOf(page, words);
    await page.mouse.click(x, y);
  };
  await page.goto(address);
  await click("1 >");
  await waitFor("< level 2 >");
  await page.mouse.wheel(0, 4000);
  await waitFor("> Options");
  await click("Progress");
  await click("Replays");
  await click("Ада");
  await click("pause");
  const { x, y } = await placeOf(page, "Stackwell");
  await page.mouse.move(x, y + 22);
  await page.mouse.down();
  await page.mouse.move(950, 300);
  await waitFor("Game over");
  await page.mouse.move(0, 300);
  await page.mouse.up();
  await waitFor("frame 0");
  await click("back");
  await waitFor("Replays");
  assert.deepEqual(problems, []);
}

async function buttonsFit({ page, touch, button }: Phone, address: string) {
  await page.goto(address);
  await touch("Classic");
  await button("move left").waitFor();
  for (const size of [SIDEWAYS, UPRIGHT]) {
    await page.setViewportSize(size);
    const boxes = await Promise.all(
      (await page.locator("#stage button, .view").all()).map(async (b) => (await b.boundingBox())!),
    );
    assert.ok(boxes.length > 10);
    for (const [i, { x, y, width, height }] of boxes.entries()) {
      assert.ok(width >= 44 && height >= 44 && x >= 0 && y >= 0);
      assert.ok(x + width <= size.width && y + height <= size.height);
      for (const b of boxes.slice(0, i)) {
        assert.ok(
          x >= b.x + b.width || b.x >= x + width || y >= b.y + b.height || b.y >= y + height,
        );
      }
    }
  }
}

async function twoThumbs({ screen, waitFor, fingers, button }: Phone) {
  const [left, down] = await Promise.all(["move left", "soft drop"].map(async (name, id) => {
    const { x, y } = (await button(name).boundingBox())!;
    return { x: x + 20, y: y + 20, id };
  }));
  await fingers("Start", left);
  await fingers("Start", left, down);
  await waitFor(/\n#[#.]{9}/);
  await fingers("End");
  assert.ok(figureOn(await screen(), "Score") > 0);
}

async function clearsALine({ page, waitFor, press, touch }: Phone, address: string) {
  await page.goto(address);
  await touch("Practice");
  await touch("Lessons");
  await press("play", "move right", "move right", "move right", "hard drop");
  await waitFor("Solved");
}

async function swiping({ page, waitFor, touch, swipeTo }: Phone, address: string) {
  await page.setViewportSize(SIDEWAYS);
  await page.goto(address);
  await waitFor("Classic");
  await swipeTo("Options");
  await touch("Options");
  await touch("Keys");
  assert.doesNotMatch(await waitFor("Layout"), /Quit/);
  await swipeTo("Quit");
  assert.doesNotMatch(await waitFor("Quit"), /Press/);
}

async function rowStaysPut({ page, waitFor, touch, swipeTo }: Phone, address: string) {
  await page.setViewportSize({ ...SIDEWAYS, height: 260 });
  await page.goto(address);
  await waitFor("Classic");
  await swipeTo("Options");
  await touch("Options");
  const [label] = Array.from((await waitFor("DAS")).matchAll(/^[\w ]+(?= <)/gm)).at(-1)!;
  const place = await placeOf(page, label);
  await touch(label);
  await waitFor(`> ${label}`);
  assert.deepEqual(await placeOf(page, label), place);
}

async function steps(test: Deno.TestContext, browser: Browser, address: string) {
  const phone = await openPhone(browser);
  await test.step("a game is played, named and found again by taps", () =>
    playAndFindScore(phone, address, "Ада"));
  await test.step("every button is 44 px, upright and sideways", () => buttonsFit(phone, address));
  await test.step("two buttons can be held at once", () => twoThumbs(phone));
  await test.step("a line is cleared by taps", () => clearsALine(phone, address));
  await test.step("a swipe scrolls a list and chooses nothing", () => swiping(phone, address));
  await test.step("a tapped row stays under the finger", () => rowStaysPut(phone, address));
  await test.step("rows, values, hints and the replay's bar take a mouse", () =>
    byMouse(browser, address));
  assert.deepEqual(phone.problems, []);
}

Deno.test(
  "the page with a pointer",
  needsBrowser,
  (test) =>
    withServer(
      ["--seed", "3"],
      ({ address }) => withBrowser((browser) => steps(test, browser, address)),
    ),
);
