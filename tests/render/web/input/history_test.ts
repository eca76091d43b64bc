import assert from "node:assert/strict";
import { ScreenHistory } from "../../../../render/web/input/history.ts";

/** A browser's history, which travels only when `settle` is called. */
function browser() {
  const seen = { entries: [null] as unknown[], at: 0, pending: 0, backs: 0 };
  const history = {
    get state() {
      return seen.entries[seen.at];
    },
    pushState: (state: unknown) => seen.entries.splice(++seen.at, Infinity, state),
    replaceState: (state: unknown) => seen.entries[seen.at] = state,
    go: (steps: number) => seen.pending = steps,
  };
  const screens = new ScreenHistory(history as unknown as History, () => seen.backs++);
  const settle = (steps = seen.pending) => {
    seen.at += steps;
    seen.pending = 0;
    screens.arrive();
  };
  return { seen, history, screens, settle };
}

Deno.test("Back leaves a screen, and a screen that stays gets its entry again", () => {
  const { seen, screens, settle } = browser();
  screens.follow(2);
  settle(-1);
  assert.equal(seen.backs, 1);
  screens.follow(2);
  assert.equal(seen.at, 2);
});

Deno.test("leaving by other means gives up the entries, and is no Back", () => {
  const { seen, screens, settle } = browser();
  screens.follow(3);
  screens.follow(0);
  screens.follow(1);
  settle();
  assert.deepEqual([seen.at, seen.backs], [1, 0]);
});

Deno.test("a link within the page is no Back", () => {
  const { seen, history, screens, settle } = browser();
  screens.follow(1);
  history.pushState(null);
  screens.arrive();
  settle();
  assert.deepEqual([seen.at, seen.backs], [1, 0]);
});
