import assert from "node:assert/strict";
import type { Screen, Tick } from "../../../app/ui/screen.ts";
import { newGame } from "../../../app/ui/screens/new_game.ts";
import type { GameView } from "../../../engine/game.ts";
import { settle, startScreens } from "../../support/screens.ts";

function counting(pace: number, tick = (): Tick => "same") {
  const screen: Screen & { eager: boolean; ticks: number; closed: number } = {
    pace,
    eager: false,
    ticks: 0,
    closed: 0,
    view: () => ({ kind: "list", title: "count", rows: [] }),
    tick: () => (screen.ticks++, screen.eager = false, tick()),
    close: () => void screen.closed++,
  };
  return screen;
}

Deno.test("ticks keep to their deadlines, and an unchanged scene is not drawn again", async () => {
  const screen = counting(60.0988);
  const ui = startScreens(() => screen);
  await ui.clock.pass(100_000);
  assert.equal(screen.ticks, 6009);
  assert.equal(ui.seen.draws, 1);
});

Deno.test("a hitch is made up for, but a long sleep is not played through", async () => {
  const screen = counting(100);
  const ui = startScreens(() => screen);
  ui.clock.time += 200;
  await ui.clock.pass(0);
  assert.equal(screen.ticks, 20);
  ui.clock.time += 3_600_000;
  await ui.clock.pass(0);
  assert.ok(screen.ticks < 50);
});

Deno.test("a hitch before a press, or while it is handled, does not turn a tap into a slide", async () => {
  const columnAfterTap = async (msBefore: number, msDuring: number) => {
    const ui = startScreens((context) => {
      const screen = newGame(context, {}, { rules: "modern", mode: "endless" });
      const press = screen.press!.bind(screen);
      screen.press = (event) => {
        press(event);
        if (event.button === "left" && event.motion === "press") ui.clock.time += msDuring;
      };
      return screen;
    }, { releases: true });
    // While a key is held, no frame is slept through.
    ui.press("s");
    await ui.clock.pass(100);
    ui.clock.time += msBefore;
    ui.press("left");
    ui.release("left");
    await ui.clock.pass(500);
    return Math.min(...ui.game.well.piece!.cells.map(([x]) => x));
  };
  const column = await columnAfterTap(0, 0);
  assert.deepEqual([await columnAfterTap(300, 0), await columnAfterTap(0, 300)], [column, column]);
});

Deno.test("a key brings a tick forward without changing the speed", async () => {
  const screen = counting(100);
  const ui = startScreens(() => screen);
  for (let key = 1; key <= 50; key++) {
    await ui.clock.pass(2);
    const before = screen.ticks;
    screen.eager = true;
    ui.send({ type: "button", seat: 0, button: "left", motion: "tap" });
    assert.equal(screen.ticks, before + 1);
    await ui.clock.pass(18);
  }
  assert.equal(screen.ticks, 100);
});

Deno.test("still ticks are slept through, and played before the next key", async () => {
  let game: GameView;
  const ui = startScreens((context) => {
    const screen = newGame(context, {}, { rules: "classic", mode: "endless" });
    game = screen.pads![0].game as GameView;
    return screen;
  });
  await ui.clock.pass(110);
  assert.equal(game!.frame, 0);
  await ui.clock.pass(5000);
  ui.press("p");
  assert.equal(game!.frame, Math.floor(5110 * 60 / 1000));
});

Deno.test("a still or hidden screen sets no timer", async () => {
  assert.equal(startScreens(() => counting(0)).clock.timers.size, 0);
  const screen = counting(100);
  const ui = startScreens(() => screen);
  ui.send({ type: "hide" });
  await ui.clock.pass(1000);
  assert.deepEqual([screen.ticks, ui.clock.timers.size], [0, 0]);
  ui.send({ type: "show" });
  await ui.clock.pass(100);
  assert.equal(screen.ticks, 10);
});

Deno.test("full speed gives way to keys, and is drawn at a display's rate", async () => {
  let wake = () => {};
  const screen = counting(Infinity, () => {
    if (screen.ticks % 10 > 0) return "changed";
    queueMicrotask(wake);
    return "waiting";
  });
  const ui = startScreens((context) => {
    wake = context.wake;
    return { ...counting(0), captureKey: () => context.replace(screen) };
  });
  ui.clock.costOfLooking = 0.25;
  ui.press("x");
  await settle();
  assert.ok(ui.clock.time < 1020, "the first slice ends");
  await ui.clock.pass(1000);
  assert.ok(screen.ticks > 1000 && ui.seen.draws < 36, `${screen.ticks}, ${ui.seen.draws}`);
});

Deno.test("a quit, or an error, closes the screen once before the loop ends", async () => {
  const screen = counting(60);
  const ui = startScreens(() => screen);
  ui.send({ type: "quit" });
  ui.send({ type: "quit" });
  assert.deepEqual([await ui.ended, screen.closed, ui.clock.timers.size], [[], 1, 0]);

  const broken = counting(60, () => assert.fail("broken"));
  const other = startScreens(() => broken);
  await Promise.all([assert.rejects(other.ended, /broken/), other.clock.pass(20)]);
  assert.equal(broken.closed, 1);
});
