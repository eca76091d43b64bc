import assert from "node:assert/strict";
import {
  builtInAgent,
  DEFAULT_LIMITS,
  playDuel,
  playGame,
  type Turn,
} from "../../../agents/mod.ts";
import { filmDuel, filmGame, type Stretch } from "../../../app/picture/film.ts";
import { modern, nes, research } from "../../../engine/mod.ts";

const LIMITS = { tapGap: 3, reaction: 0, misdrop: 0, maxLines: 20 };
const ALL = { from: 1, moves: 1000 };

Deno.test("a film ends as the game that bench plays, under any rules", async () => {
  for (const rules of [research, { ...research, width: 4 }, nes, modern]) {
    const setup = { rules, seed: 5, game: 2 };
    const { score, pieces } = await playGame(await builtInAgent("dt10"), setup, {
      ...DEFAULT_LIMITS,
      maxLines: 20,
    });
    const { stills, played } = await filmGame(await builtInAgent("dt10"), setup, LIMITS, ALL);
    assert.deepEqual([stills.at(-1)![0].position.score, played], [score, pieces]);
    assert.equal(stills.length, pieces + 1);
  }
});

Deno.test("a stretch has the same moves, counted from the start or from the end", async () => {
  const film = async (stretch: Stretch) =>
    filmGame(await builtInAgent("lee"), { rules: research, seed: 1 }, LIMITS, stretch);
  const whole = await film(ALL);
  for (const [from, moves] of [[1, 1], [7, 5], [whole.played - 2, 10]]) {
    const forward = await film({ from, moves });
    const backward = await film({ from: from - whole.played - 1, moves });
    assert.deepEqual([forward.firstMove, backward.firstMove], [from, from]);
    assert.deepEqual(forward.stills, backward.stills);
    const locked = whole.stills.slice(0, -1).slice(from - 1, from - 1 + moves);
    assert.deepEqual(forward.stills.slice(0, -1), locked);
  }
  assert.deepEqual((await film({ from: -5000, moves: 5000 })).stills, whole.stills);
});

Deno.test("a film keeps the moves before a fault, and names it", async () => {
  let moves = 0;
  const choose = ({ placements }: Turn) => ++moves < 3 ? placements[0] : assert.fail("oops");
  const film = await filmGame({ name: "ann", choose }, { rules: research, seed: 1 }, LIMITS, ALL);
  assert.equal(film.stills.length, 3);
  assert.match(film.fault!, /^ann failed on move 3: .*oops/);
});

Deno.test("a duel's film names its winner", async () => {
  const agents = () => Promise.all([builtInAgent("random"), builtInAgent("dt10")]);
  const setup = { rules: modern, seed: 1 };
  assert.equal((await playDuel(await agents(), setup)).winner, 1);
  const { stills } = await filmDuel(await agents(), setup, { ...LIMITS, maxLines: null }, ALL);
  assert.deepEqual(stills.at(-1)!.map(({ caption }) => caption), ["random", "Won: dt10"]);
});
