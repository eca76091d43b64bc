import { AgentError, type BuiltInAgent } from "../../../../agents/agent.ts";
import { playDrops } from "../../../../agents/bulk.ts";
import type { LinearModel, WeightsFile } from "../../../../agents/learn/weights_file.ts";
import { MAX_PIECES } from "../../../../agents/linear/kernel/layout.ts";
import type { Board } from "../../../../engine/board.ts";
import { printable } from "../../../../engine/errors.ts";
import type { Placement } from "../../../../engine/placement.ts";
import { DROPS_BY_WIDTH, restingRow, sticksOut } from "../../../../engine/research/drops.ts";
import type { DropsPlayed, TurnGame } from "../../../../engine/turn_game.ts";
import { proxyAgent } from "../../calls.ts";
import { type ModuleFile, Sandbox } from "../sandbox.ts";
import type { FileSpec } from "../../spec.ts";
import type { ChildOptions } from "../../child/supervisor.ts";
import { programFile, SCRIPTS } from "../../../program_files.ts";
import type { FeatureModule } from "./option.ts";
import type { AgentRequest, BulkAnswer, Measured, Recipe, Request, Task } from "./protocol.ts";

/** The host times a feature itself, so as to name it. It gets this much longer to say so. */
const GRACE_MS = 5000;

/** A user's module of features, in its sandbox. The agents that weigh them think in there too. */
export class SandboxedFeatures implements AsyncDisposable {
  private constructor(
    private readonly sandbox: Sandbox<Request>,
    private readonly timeoutMs: number,
    readonly module: FeatureModule,
  ) {}

  /** Loads a module. Throws an `InputError` if it is no module of features. */
  static async open(
    file: ModuleFile,
    options: ChildOptions,
  ): Promise<SandboxedFeatures> {
    const { moveTimeoutMs } = options;
    const allowed = { ...options, moveTimeoutMs: moveTimeoutMs + GRACE_MS };
    const sandbox = new Sandbox<Request>(file, programFile(SCRIPTS.featuresHost).href, allowed);
    const names = await sandbox.open() as string[];
    return new SandboxedFeatures(sandbox, moveTimeoutMs, { ...file, names });
  }

  /** The agent of a file of linear weights. */
  async agentOfFile({ path, lookahead }: FileSpec, simd?: boolean): Promise<BuiltInAgent> {
    const { nameWith, readWeights } = await import("../../../formats/weights.ts");
    const { name, weights } = await readWeights(path, this.module.names) as WeightsFile<
      LinearModel
    >;
    return this.agent(nameWith(name, lookahead), { weights, lookahead, simd });
  }

  /** A linear agent. Without frames, it plays thousands of pieces to a round trip. */
  agent(name: string, recipe: Recipe): BuiltInAgent {
    let seed: number | undefined;
    const taskOf = (question: AgentRequest): Task => {
      const task = { ...question, recipe, seed };
      seed = undefined;
      return task;
    };
    const proxy = proxyAgent({ name, rates: true, explains: true }, async (call) => {
      if (call.method === "start") seed = call.game.seed;
      else if (call.method !== "end") return await this.#ask(taskOf(call));
    });
    const playBulk = (game: TurnGame, count: number, maxLines: number): Promise<void> => {
      const { rules: { previews }, board } = game;
      const moves = Math.min(count, MAX_PIECES);
      const lines = Math.min(maxLines - game.lines, 4 * moves);
      const pieces = game.upcoming(moves + previews).toBase64();
      const task = taskOf({ method: "play", board, pieces, previews, moves, lines });
      return this.sandbox.run(async (ask) => {
        const played = await ask({ ...task, timeoutMs: this.timeoutMs }) as BulkAnswer;
        game.fastForward(replayed(game, played.drops.slice(0, moves), lines));
        if (played.fault !== undefined) throw new AgentError(printable(played.fault));
      });
    };
    return { ...proxy, playBulk };
  }

  /** Each feature's value for each of a board's placements. */
  async measure(board: Board, placements: readonly Placement[]): Promise<Measured> {
    const plain = placements.map(({ cells, cleared }) => ({ cells, cleared }));
    return await this.#ask({ method: "measure", board, placements: plain }) as Measured;
  }

  /** How much each feature varies in random play. */
  async spreads(width: number): Promise<Readonly<Record<string, number>>> {
    return await this.#ask({ method: "spreads", width }) as Record<string, number>;
  }

  /** See `LoadedAgent.cpuMs`. */
  cpuMs(): Promise<number> {
    return this.sandbox.cpuMs();
  }

  close(): Promise<void> {
    return this.sandbox.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #ask(task: Task): Promise<unknown> {
    return this.sandbox.run((ask) => ask({ ...task, timeoutMs: this.timeoutMs }));
  }
}

/** The sandbox only names its moves. They are made here, so it cannot change the game. */
function replayed(game: TurnGame, drops: readonly number[], lines: number): DropsPlayed {
  const pieces = game.upcoming(drops.length);
  return playDrops(game.board, pieces.length, lines, ({ heights, width, height }, move) => {
    const drop = DROPS_BY_WIDTH[width][pieces[move]].at(drops[move]);
    if (drop !== undefined && !sticksOut(drop, restingRow(heights, drop), height)) return drop;
    throw new AgentError("chose an illegal placement");
  });
}
