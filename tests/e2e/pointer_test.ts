// The page with a mouse and with fingers, and no keys but the phone's own.
import assert from "node:assert/strict";
import type { Browser } from "playwright-core";
import { needsBrowser, openTab, withBrowser, withServer } from "../support/browser.ts";
import { figureOn } from "../support/playing.ts";
import { openPhone, type Phone, playAndFindScore, SIDEWAYS, UPRIGHT } from "../support/touch.ts";

async function byMouse(browser: Browser, address: string) {
  const { page, find, button, waitFor, problems } = await openTab(browser);
  await page.goto(address);
  await button(/^level of Sprint: next/i).click();
  await waitFor(/level 2/i);
  await button("Progress").dblclick();
  await button("Replays").click();
  await page.getByRole("cell", { name: "Ада", exact: true }).click();
  await button("pause").click();
  await find("slider", "Time").click({ position: { x: 1, y: 9 } });
  await waitFor("frame 0");
  const place = await button("review").boundingBox();
  await find("slider", "Time").hover();
  await page.mouse.down();
  await page.mouse.move(950, 300);
  await waitFor("Game over");
  assert.deepEqual(await button("review").boundingBox(), place);
  await page.mouse.move(0, 300);
  await page.mouse.up();
  await waitFor("frame 0");
  for (const title of ["Replays", "Progress", "Stackwell"]) {
    await page.goBack();
    await find("heading", title).waitFor();
  }
  await button("Classic").click();
  await find("img", "Well").hover();
  await page.mouse.down();
  await page.mouse.move(480, 500);
  await waitFor(/Score [1-9]/);
  await page.mouse.up();
  await page.goBack();
  await find("dialog", "Paused").waitFor();
  assert.deepEqual(problems, []);
  await page.close();
}

async function largeWell({ page, press, find }: Phone, address: string) {
  await page.goto(address);
  await press("Sprint");
  const { width } = (await find("img", "Well").boundingBox())!;
  assert.ok(2 * width * width >= 0.45 * UPRIGHT.width * UPRIGHT.height, `${width} px wide`);
  assert.deepEqual(await page.locator("#game button, kbd").allTextContents(), ["pause"]);
}

async function keyFigures({ page, press, swipe, tap, screen, waitFor }: Phone, address: string) {
  await page.goto(address);
  await press("Sprint");
  assert.doesNotMatch(await waitFor("PPS"), /KPP|Finesse/);
  await tap("ArrowLeft");
  await waitFor("KPP");
  await swipe(1, 0);
  assert.doesNotMatch(await screen(), /KPP|Finesse/);
}

/** Runs in the page: how many squares' worth of a tray is painted. */
function inkOf(canvas: HTMLCanvasElement): number {
  const { data } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((alpha, i) => i % 4 === 3 && alpha > 0).length / (canvas.width / 4) ** 2;
}

async function trays({ page, press, swipe, find, waitFor }: Phone, address: string) {
  const picture = (name: string) => find("group", name).getByRole("img");
  const squares = async (name: string) => Math.round(await picture(name).evaluate(inkOf));
  await page.goto(address);
  await press("Sprint");
  await waitFor(/Time 0:00\.[1-9]|Time 0:0[1-9]/);
  const next = (await picture("Next").getAttribute("aria-label"))!.split(", ");
  assert.deepEqual([await squares("Hold"), await squares("Next"), next.length], [0, 20, 5]);
  await swipe(0, -3);
  await find("img", new RegExp(`^${next.slice(1).join(", ")}, .$`)).waitFor();
  assert.deepEqual([await squares("Hold"), await squares("Next")], [4, 20]);
}

async function doubleTapOnPause({ page, button, find, frame }: Phone) {
  const { x, y } = (await button("pause").boundingBox())!;
  for (let taps = 0; taps < 2; taps++) await page.touchscreen.tap(x + 20, y + 20).then(frame);
  await find("dialog", "Paused").waitFor();
}

async function turningPauses({ page, press, find }: Phone) {
  await press("resume");
  await page.setViewportSize(SIDEWAYS);
  await find("dialog", "Paused").waitFor();
}

async function clearsALine({ page, waitFor, press, swipe }: Phone, address: string) {
  await page.goto(address);
  await press("Practice");
  assert.doesNotMatch(await waitFor("Tactics"), /\bkeys?\b/);
  await press("Lessons", "A first line");
  await swipe(3, 0);
  await swipe(0, 3);
  await waitFor("Solved");
}

async function buttonsFit({ page, press, find, button, frame }: Phone, address: string) {
  await page.goto(address);
  await press("Options");
  await find("combobox", "Touch").selectOption("buttons");
  await press("menu", "Classic");
  await button("move left").waitFor();
  for (const size of [SIDEWAYS, UPRIGHT]) {
    await page.setViewportSize(size);
    await frame();
    const boxes = await page.locator(".screen button, .well")
      .evaluateAll((all) => all.map((element) => element.getBoundingClientRect().toJSON()));
    assert.equal(boxes.length, 8);
    for (const [i, { left, right, top, bottom, width, height }] of boxes.entries()) {
      assert.ok(width >= 44 && height >= 44 && left >= 0 && top >= 0);
      assert.ok(right <= size.width && bottom <= size.height);
      for (const b of boxes.slice(0, i)) {
        assert.ok(left >= b.right || b.left >= right || top >= b.bottom || b.top >= bottom);
      }
    }
  }
  await press("resume");
}

async function twoThumbs({ page, screen, waitFor, fingers, button }: Phone) {
  const [left, right, down] = await Promise.all(
    ["move left", "move right", "soft drop"].map(async (name) => {
      const { x, y } = (await button(name).boundingBox())!;
      return { x: x + 20, y: y + 20, id: Number(name === "soft drop") };
    }),
  );
  await fingers("Start", right);
  await fingers("Move", left);
  await fingers("Start", left, down);
  await waitFor(/\n#[#.]{9}\n/);
  assert.equal(await page.locator("[data-pressed]").count(), 2);
  await fingers("End");
  assert.ok(figureOn(await screen(), "Score") > 0);
}

async function steps(test: Deno.TestContext, browser: Browser, address: string) {
  const phone = await openPhone(browser);
  await test.step("a game is played, named and found again by gestures", () =>
    playAndFindScore(phone, address, "Ада"));
  await test.step("a mouse chooses, seeks and plays, and Back goes back", () =>
    byMouse(browser, address));
  await test.step("keys are counted only while keys are used", () => keyFigures(phone, address));
  await test.step("Hold and Next show and name their pieces", () => trays(phone, address));
  await test.step("the well takes 45% of a phone, beside one button", () =>
    largeWell(phone, address));
  await test.step("a double tap on pause only pauses", () => doubleTapOnPause(phone));
  await test.step("turning the phone pauses", () => turningPauses(phone));
  await test.step("a line is cleared by swipes", () => clearsALine(phone, address));
  await test.step("every button is 44 px, upright and sideways", () => buttonsFit(phone, address));
  await test.step("a thumb slides, and two buttons can be held", () => twoThumbs(phone));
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
