// The program that runs a user's agent in its sandbox. `module.ts` is the other end.
import type { Agent, BatchAgent, Turn } from "../../../agents/agent.ts";
import { answersOf, isBatchAgent, oneByOne } from "../../../agents/batch_agent.ts";
import { InputError } from "../../../engine/errors.ts";
import type { Placement } from "../../../engine/placement.ts";
import { agentInfo, type Call, faultOf, indexAmong, type Reply, serveCall } from "../calls.ts";
import { unpackTurn } from "../packed_turn.ts";
import { type Hosted, hostModule, type RandomState, seedRandom, usedRandom } from "./hosting.ts";

/** One game's call in a batch. */
export interface BatchedCall {
  readonly call: Call;
  readonly random: RandomState;
}

/** It has the game's new `random` if the call drew any numbers. */
export type BatchedReply = Reply & { readonly random?: RandomState };

function hostedAgent(exported: unknown): Hosted<Call | readonly BatchedCall[]> {
  const given = exported as Agent | BatchAgent;
  const agent = oneByOne(given);
  if (typeof agent?.choose !== "function") {
    throw new InputError(
      "its default export must be an object with a choose(turn) or chooseAll(turns) function, " +
        'as in "export default { choose }"; a module of features goes with --features',
    );
  }
  return {
    info: agentInfo(agent),
    answer(request) {
      if (!("method" in request)) return serveBatch(given, agent, request).catch(faultOf);
      if (request.method === "start") seedRandom(request.game.seed);
      return serveCall(agent, request);
    },
  };
}

/** Serves the calls one by one, but for the turns that `chooseAll` takes together. */
async function serveBatch(
  given: Agent | BatchAgent,
  agent: Agent,
  calls: readonly BatchedCall[],
): Promise<Reply> {
  const replies: BatchedReply[] = [];
  const together: { place: number; turn: Turn; offered: readonly Placement[] }[] = [];
  for (const [place, { call, random: from }] of calls.entries()) {
    if (call.method === "choose" && isBatchAgent(given) && calls.length > 1) {
      const turn = unpackTurn(call.turn);
      // The agent may well sort the list that it is handed.
      together.push({ place, turn, offered: [...turn.placements] });
      continue;
    }
    seedRandom(from);
    const reply = await serveCall(agent, call);
    const random = usedRandom();
    replies[place] = random === undefined ? reply : { ...reply, random };
  }
  if (together.length === 0) return { value: replies };
  const answers = await answersOf(given as BatchAgent, together.map(({ turn }) => turn));
  together.forEach(({ place, offered }, index) => {
    try {
      replies[place] = { value: indexAmong(offered, answers[index]) };
    } catch (error) {
      replies[place] = faultOf(error);
    }
  });
  return { value: replies };
}

await hostModule(hostedAgent);
