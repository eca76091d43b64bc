import type { BuiltInAgent } from "../../../agents/agent.ts";

type PlayBulk = NonNullable<BuiltInAgent["playBulk"]>;

const SLICE_MS = 20;

/**
 * A `playBulk` that places only as many pieces at a time as fit in `SLICE_MS`. Agents that search
 * are a hundred thousand times slower than the fastest, and must still heed Ctrl-C.
 */
export function paced(playBulk: PlayBulk, now: () => number = () => performance.now()): PlayBulk {
  let slice = 1;
  return (game, pieces, maxLines) => {
    const [started, placed] = [now(), game.placed];
    const played = playBulk(game, Math.min(pieces, slice), maxLines);
    // An agent in a process of its own keeps its own pace.
    if (played instanceof Promise) slice = Infinity;
    else if (now() - started > SLICE_MS) slice = Math.ceil(slice / 2);
    else if (game.placed - placed === slice) slice *= 2;
    return played;
  };
}
