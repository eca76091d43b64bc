import assert from "node:assert/strict";
import { Deadline } from "../../../../app/plugins/child/deadline.ts";

Deno.test("a deadline runs only its last action, and never early", () => {
  let tick: (() => void) | undefined;
  const deadline = new Deadline((step) => {
    tick = step;
    return () => tick = undefined;
  });
  const ran: string[] = [];
  const pass = (steps: number) => Array.from({ length: steps }, () => tick?.());
  deadline.set(80, () => ran.push("first"));
  pass(7);
  deadline.set(80, () => ran.push("second"));
  pass(8);
  assert.equal(ran.length, 0);
  pass(1);
  assert.deepEqual([ran, tick], [["second"], undefined]);

  deadline.set(80, () => ran.push("third"));
  deadline.clear();
  pass(1);
  assert.deepEqual([ran, tick], [["second"], undefined]);
});
