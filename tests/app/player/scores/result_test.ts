import assert from "node:assert/strict";
import { gapText, resultText } from "../../../../app/player/scores/result.ts";

const list = { rules: "modern", mode: "sprint:40", changes: "", aided: false };
const sprint = (frames: number) => ({ list, score: 0, seconds: frames / 60 });

Deno.test("the gap between two times is that between the times on show", () => {
  assert.deepEqual([2233, 1818].map(sprint).map(resultText), ["0:37.21", "0:30.30"]);
  assert.equal(gapText(sprint(1818), sprint(2233)), "A new best, by 6.91 s!");
  const hundredths = (text: string) => Number(text.replace(/\D/g, ""));
  for (let best = 1800; best < 1806; best++) {
    for (let frames = 1806; frames < 2000; frames++) {
      const [slow, fast] = [frames, best].map(sprint).map(resultText).map(hundredths);
      assert.equal(hundredths(gapText(sprint(frames), sprint(best))!), slow - fast);
    }
  }
});
