import {
  type Agent,
  AgentError,
  type GameEnd,
  type GameStart,
  type Reason,
  type Turn,
} from "../../agents/agent.ts";
import { InputError, printable, quote } from "../../engine/errors.ts";
import { type Placement, samePlacement } from "../../engine/placement.ts";
import { type PackedTurn, packTurn, unpackTurn } from "./packed_turn.ts";

/** A call to an agent in another thread or process. Placements travel as indexes. */
export type Call =
  | { readonly method: "start"; readonly game: GameStart }
  | { readonly method: "choose"; readonly turn: PackedTurn; readonly frozen?: boolean }
  | { readonly method: "rate"; readonly turn: PackedTurn }
  | { readonly method: "explain"; readonly turn: PackedTurn; readonly placement: number }
  | { readonly method: "end"; readonly result: GameEnd };

/** The result of a call. A refusal is the user's mistake, such as rules the agent cannot play. */
export type Reply =
  | { readonly value?: unknown }
  | { readonly fault: string; readonly isRefusal?: boolean };

/** What a proxy must know of the agent behind it. */
export interface AgentInfo {
  readonly name: string;
  readonly rates: boolean;
  readonly explains: boolean;
  readonly isStateless?: boolean;
}

/** Describes a local agent for its proxy. */
export function agentInfo({ name, rate, explain, stateless }: Agent): AgentInfo {
  const [rates, explains] = [rate, explain].map((method) => typeof method === "function");
  return { name, rates, explains, ...stateless === true && { isStateless: true } };
}

const LONGEST_NAME = 60;

/** The name that an agent gives itself, cut short and made harmless, or else the fallback. */
export function agentName(given: unknown, fallback: string): string {
  const name = typeof given === "string" ? given.trim().slice(0, LONGEST_NAME).toWellFormed() : "";
  return printable(name || fallback);
}

/** Makes a call to a local agent. Anything thrown comes back as a fault. */
export async function serveCall(agent: Agent, call: Call): Promise<Reply> {
  try {
    return { value: await dispatch(agent, call) };
  } catch (error) {
    return faultOf(error);
  }
}

/** Turns a thrown value into a reply. */
export function faultOf(error: unknown): Reply {
  if (error instanceof InputError) return { fault: error.message, isRefusal: true };
  return { fault: error instanceof AgentError ? error.message : `threw ${describeError(error)}` };
}

/** The value of a reply. A fault is thrown. */
export function valueOf(reply: Reply): unknown {
  if ("fault" in reply) throw new (reply.isRefusal ? InputError : AgentError)(reply.fault);
  return reply.value;
}

/** One line for anything thrown: its kind, its message, and the file and line it came from. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return quote(error);
  // Some syntax errors have their place at the end of the message, and not in the stack.
  const [, message, syntaxPlace] = /^(.*?)(?: at file:\S*\/([^/]+:\d+):\d+)?$/m
    .exec(`${error.name}: ${error.message}`)!;
  const summary = message.slice(0, 300)
    .replace(/run again with the --allow-\w+ flag/, "which only exec: agents have");
  const place = syntaxPlace ?? error.stack?.match(/^\s+at .*file:.*\/([^/]+:\d+):\d+\)?$/m)?.[1];
  return printable(place === undefined ? summary : `${summary} (${place})`);
}

async function dispatch(agent: Agent, call: Call): Promise<unknown> {
  switch (call.method) {
    case "start":
      return void await agent.start?.(call.game);
    case "choose": {
      const turn = unpackTurn(call.turn);
      // The agent may well sort the list that it is handed.
      const offered = [...turn.placements];
      return indexAmong(offered, await agent.choose(call.frozen ? frozen(turn) : turn));
    }
    case "rate":
      return Array.from(await agent.rate?.(unpackTurn(call.turn)) ?? [], withinRange);
    case "explain": {
      const turn = unpackTurn(call.turn);
      return await agent.explain?.(turn, turn.placements[call.placement]);
    }
    case "end":
      return void await agent.end?.(call.result);
  }
}

/** The place of an agent's choice among the placements that it was offered. */
export function indexAmong(offered: readonly Placement[], choice: Placement): number {
  const place = offered.indexOf(choice);
  if (place >= 0) return place;
  const hasCells = Array.isArray(choice?.cells) && choice.cells.every(Array.isArray);
  const index = hasCells ? offered.findIndex((placement) => samePlacement(placement, choice)) : -1;
  if (index < 0) throw new AgentError(`chose ${quote(choice)}, not one of turn.placements`);
  return index;
}

/** JSON has no infinity, which is a fair rating for a fatal move. */
function withinRange(rating: number): number {
  return Math.abs(rating) === Infinity ? Math.sign(rating) * Number.MAX_VALUE : rating;
}

/** A proxy for an agent in another thread or process. It checks every value from `ask`. */
export function proxyAgent(info: AgentInfo, ask: (call: Call) => Promise<unknown>): Agent {
  const choose: Agent["choose"] = async (turn) => {
    const frozen = Object.isFrozen(turn);
    return answeredPlacement(turn, await ask({ method: "choose", turn: packTurn(turn), frozen }));
  };
  const rate: Agent["rate"] = async (turn) =>
    ratingsFor(turn, await ask({ method: "rate", turn: packTurn(turn) }));
  const explain: Agent["explain"] = async (turn, chosen) => {
    const placement = turn.placements.findIndex((other) => samePlacement(other, chosen));
    return reasonsFrom(await ask({ method: "explain", turn: packTurn(turn), placement }));
  };
  return {
    name: info.name,
    start: async (game) => void await ask({ method: "start", game }),
    choose,
    end: async (result) => void await ask({ method: "end", result }),
    ...info.rates && { rate },
    ...info.explains && { explain },
  };
}

/** Freezes plain data deeply. A frozen turn is frozen again in the agent's thread or process. */
export function frozen<T>(data: T): T {
  if (typeof data === "object" && data !== null) Object.values(data).forEach(frozen);
  return Object.freeze(data);
}

/** The turn with only the documented fields in its placements. */
export function withoutRoutes(turn: Turn): Turn {
  const placements = turn.placements.map(({ cells, cleared, useHold, spin }) => ({
    cells,
    cleared,
    useHold,
    spin,
  }));
  return { ...turn, placements };
}

/** The placement that an agent's answer names. */
export function answeredPlacement(
  { placements }: Pick<Turn, "placements">,
  index: unknown,
): Placement {
  const placement = Number.isInteger(index) ? placements[index as number] : undefined;
  if (placement !== undefined) return placement;
  const legal = `a whole number from 0 to ${placements.length - 1}`;
  throw new AgentError(`chose the illegal placement ${quote(index)}; it must be ${legal}`);
}

function ratingsFor({ placements }: Turn, value: unknown): number[] {
  const count = placements.length;
  if (Array.isArray(value) && value.length === count && value.every(Number.isFinite)) return value;
  throw new AgentError(`rate must give a number for each of ${count} placements: ${quote(value)}`);
}

function reasonsFrom(value: unknown): Reason[] {
  const isReason = (reason: Partial<Reason> | null): boolean =>
    typeof reason?.name === "string" && [reason.value, reason.contribution].every(Number.isFinite);
  if (!Array.isArray(value) || !value.every(isReason)) {
    const form = "a list of { name, value, contribution }";
    throw new AgentError(`explain must give ${form}: ${quote(value)}`);
  }
  return value.map((reason: Reason) => ({ ...reason, name: printable(reason.name) }));
}
