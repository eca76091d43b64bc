// The program that runs a user's features in their sandbox. `sandboxed.ts` is the other end.
import { Script } from "node:vm";
import { AgentError } from "../../../../agents/agent.ts";
import { playDrops } from "../../../../agents/bulk.ts";
import { Afterstate } from "../../../../agents/features/afterstate.ts";
import { type Features, UserFeatures } from "../../../../agents/features/user_features.ts";
import { ownSpreadsOf } from "../../../../agents/learn/spreads.ts";
import { Evaluator } from "../../../../agents/linear/evaluator.ts";
import { type LinearPlayer, linearPlayer } from "../../../../agents/linear/linear.ts";
import { InputError } from "../../../../engine/errors.ts";
import { DROPS_BY_WIDTH } from "../../../../engine/research/drops.ts";
import { describeError, type Reply } from "../../calls.ts";
import { unpackTurn } from "../../packed_turn.ts";
import { hostModule, seedRandom } from "../hosting.ts";
import type { AgentRequest, BulkAnswer, Measured, Recipe, Request } from "./protocol.ts";

/** How long one `play` goes on. Its end is the next chance to heed Ctrl-C. */
const SLICE_MS = 50;
const NO_PIECES = new Uint8Array();

/** Only a script's timeout can stop a loop and leave the thread able to say where it was. */
const RUN_WORK = new Script("stackwellWork()");

function within<T>(timeout: number, work: () => T): T {
  Object.assign(globalThis, { stackwellWork: work });
  return RUN_WORK.runInThisContext({ timeout, displayErrors: false });
}

class FeatureHost {
  readonly info: readonly string[];
  #last: { readonly key: string; readonly player: LinearPlayer } | undefined;
  /** The moves of the `play` under way, which stand even if a later one fails. */
  #played: BulkAnswer | undefined;

  constructor(private readonly users: UserFeatures) {
    this.info = users.names;
  }

  answer(request: Request): Reply {
    const { timeoutMs, method } = request;
    this.#played = undefined;
    try {
      const time = timeoutMs + (method === "play" ? SLICE_MS : 0);
      return { value: within(time, () => this.#do(request)) };
    } catch (error) {
      const fault = this.#causeOf(error, timeoutMs);
      const played = this.#played as BulkAnswer | undefined;
      return played === undefined ? { fault } : { value: { ...played, fault } };
    }
  }

  #causeOf(error: unknown, timeoutMs: number): string {
    if (error instanceof AgentError) return error.message;
    const isLate = (error as { code?: string } | null)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    const fault = isLate
      ? `was still running after ${timeoutMs} ms (see --move-timeout)`
      : `threw ${describeError(error)}`;
    return this.users.blame(fault)?.message ?? `the search ${fault}`;
  }

  #do(request: Request): unknown {
    if (request.method === "spreads") return ownSpreadsOf(this.users, request.width);
    if (request.method === "measure") {
      const [before, after] = [new Afterstate().load(request.board), new Afterstate()];
      return request.placements.map((placement) => {
        after.place(before, placement);
        const values = this.info.map((name, index) => [name, this.users.measure(index, after)]);
        return Object.fromEntries(values);
      }) satisfies Measured;
    }
    if (request.seed !== undefined) seedRandom(request.seed);
    const player = this.#playerFor(request.recipe);
    if (request.method === "play") return this.#play(player, request);
    const turn = unpackTurn(request.turn);
    if (request.method === "explain") {
      return player.explain(turn, turn.placements[request.placement]);
    }
    if (request.method === "rate") return player.rate(turn);
    return turn.placements.indexOf(player.choose(turn));
  }

  #playerFor(recipe: Recipe): LinearPlayer {
    const key = JSON.stringify(recipe);
    if (this.#last?.key !== key) {
      this.#last = { key, player: linearPlayer(new Evaluator(recipe.weights, this.users), recipe) };
    }
    return this.#last.player;
  }

  #play({ chooseDrop }: LinearPlayer, request: AgentRequest & { method: "play" }): BulkAnswer {
    const { board, previews, moves, lines } = request;
    const pieces = Uint8Array.fromBase64(request.pieces);
    const { drops } = this.#played = { drops: [] as number[] };
    const until = Date.now() + SLICE_MS;
    playDrops(board, Math.min(moves, pieces.length), lines, (stack, move) => {
      if (move > 0 && Date.now() > until) return undefined;
      const next = previews === 0 ? NO_PIECES : pieces.subarray(move + 1, move + 1 + previews);
      const drop = chooseDrop(stack, pieces[move], next);
      if (drop !== undefined) drops.push(DROPS_BY_WIDTH[board.width][pieces[move]].indexOf(drop));
      return drop;
    });
    return this.#played;
  }
}

await hostModule((exported) => {
  if (exported === undefined) throw new InputError("it has no default export");
  if (["choose", "chooseAll"].some((name) => Object.hasOwn(exported ?? {}, name))) {
    throw new InputError("it has a choose function, so it is an agent, and goes with --agent");
  }
  return new FeatureHost(new UserFeatures(exported as Features));
});
