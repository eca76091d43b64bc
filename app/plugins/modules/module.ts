import { basename, extname } from "node:path";
import { AgentError } from "../../../agents/agent.ts";
import { printable } from "../../../engine/errors.ts";
import type { Placement } from "../../../engine/placement.ts";
import { dropAt } from "../../../engine/research/drops.ts";
import type { TurnGame } from "../../../engine/turn_game.ts";
import {
  type AgentInfo,
  agentName,
  answeredPlacement,
  type Call,
  proxyAgent,
  type Reply,
} from "../calls.ts";
import type { ChildOptions } from "../child/supervisor.ts";
import { packDropTurn } from "../packed_turn.ts";
import type { Batching, LoadedAgent } from "../remote.ts";
import { programFile, SCRIPTS } from "../../program_files.ts";
import type { BatchedCall, BatchedReply } from "./host.ts";
import { type ModuleFile, Sandbox } from "./sandbox.ts";

/** With the largest rule file, a line of twice as many `start` calls would outgrow what the host reads. */
const MOST_CALLS = 128;

type Request = Call | readonly BatchedCall[];

/** An agent that is a user's module, run in a sandbox. Throws an `InputError` if it is none. */
export async function moduleAgent(file: ModuleFile, options: ChildOptions): Promise<LoadedAgent> {
  const sandbox = new Sandbox<Request>(file, programFile(SCRIPTS.agentHost).href, options);
  const found = await sandbox.open() as AgentInfo;
  const info = { ...found, name: agentName(found.name, basename(file.path, extname(file.path))) };

  /** A module that is loaded afresh after a fault is told the rules again. */
  let lastStart: Call | undefined;
  const send = (request: Request, start: Call | undefined): Promise<unknown> =>
    sandbox.run((ask, isNew) => {
      const missed = isNew && start !== request ? lastStart : undefined;
      lastStart = start ?? lastStart;
      return missed === undefined ? ask(request) : ask(missed).then(() => ask(request));
    });

  const agent = proxyAgent(info, (call) => {
    if (call.method === "end") return sandbox.endGame(call);
    return send(call, call.method === "start" ? call : undefined);
  });
  const sendAll = (calls: readonly BatchedCall[]): Promise<unknown> =>
    send(calls, calls.find(({ call }) => call.method === "start")?.call);
  return {
    ...agent,
    ...info.isStateless && { batching: batchingOf(info, sendAll) },
    cpuMs: () => sandbox.cpuMs(),
    close: () => sandbox.close(),
  };
}

function batchingOf(
  info: AgentInfo,
  send: (calls: readonly BatchedCall[]) => Promise<unknown>,
): Batching<BatchedCall> {
  return {
    most: () => MOST_CALLS,
    forGame(ask) {
      // Each game's `Math.random` is kept on this side, where no other game's crash can reach it.
      let random: BatchedCall["random"] = 0;
      const send = (call: Call) => ask({ call, random }) as Promise<BatchedReply>;
      const valueOf = (reply: BatchedReply): unknown => {
        random = reply.random ?? random;
        if ("fault" in reply) throw new AgentError(printable(String(reply.fault)));
        return reply.value;
      };
      const proxy = proxyAgent(info, (call) => {
        if (call.method === "start") random = call.game.seed;
        return send(call).then(valueOf);
      });
      // One piece a call, since the module must not see past the previews.
      const playBulk = (game: TurnGame): Promise<void> =>
        send({ method: "choose", turn: packDropTurn(game.position) })
          .then((reply) => game.place(chosenDrop(game, valueOf(reply))));
      return { ...proxy, playBulk };
    },
    async send(calls): Promise<Reply[]> {
      const replies = await send(calls);
      if (!Array.isArray(replies) || replies.length !== calls.length) {
        throw new AgentError("printed over its answer");
      }
      return replies.map((reply) => ({ value: Object(reply) }));
    },
  };
}

/** As `answeredPlacement`, but it lists the placements only to refuse an answer. */
function chosenDrop(game: TurnGame, index: unknown): Placement {
  const drop = Number.isInteger(index) && dropAt(game.board, game.piece!, index as number);
  return drop
    ? game.placementOf(drop)
    : answeredPlacement({ placements: game.placements() }, index);
}
