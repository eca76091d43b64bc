import { type Board, WIDTH } from "../../engine/board.ts";
import { InputError } from "../../engine/errors.ts";
import { type Placement, samePlacement } from "../../engine/placement.ts";
import type { AgentOptions, BuiltInAgent, Reason, Turn } from "../agent.ts";
import { Afterstate } from "../features/afterstate.ts";
import { featuresOf } from "../features/features.ts";
import type { ValueModel } from "../learn/weights_file.ts";
import { tableOf } from "../network/packing.ts";
import { LOSES, RISK_ONE } from "./layout.ts";
import { type Rows, safest, SHAPE } from "./kernel.ts";
import { PlainKernel } from "./plain_kernel.ts";
import { Placer, viewOf, windowFloor } from "./player.ts";
import { NO_SEARCH, type SearchLimits } from "./search.ts";

/** The search at each effort. */
const SEARCH_LIMITS: readonly SearchLimits[] = [
  NO_SEARCH,
  { width: 3, danger: 3e-5, margin: 1.6 },
  { width: 4, danger: 0, margin: 1.6 },
];
const DEFAULT_EFFORT = 1;

/** The rating of a move that goes too high: lower than any that the network gives. */
const LOWEST_RATING = -20;

/** The agent that plays by a learned chance of dying. */
export async function aceAgent(
  name: string,
  model: ValueModel,
  { simd = true, effort = DEFAULT_EFFORT }: AgentOptions = {},
): Promise<BuiltInAgent> {
  const table = tableOf(SHAPE, model);
  const plain = new PlainKernel(table);
  // WebAssembly, or its SIMD, may be missing or forbidden.
  const fast = simd ? await import("./simd_kernel.ts").catch(() => undefined) : undefined;
  const kernel = fast === undefined ? plain : new fast.SimdKernel(table);
  const player = new Placer(kernel, SEARCH_LIMITS[effort]);
  const risksOf = ({ stack, placements }: Turn): Int32Array =>
    player.rate(viewsOf(stack, placements), stack.height);
  const rate = (turn: Turn): number[] => Array.from(risksOf(turn), ratingOf);
  return {
    name,
    choose: (turn) => turn.placements[Math.max(safest(risksOf(turn)), 0)],
    rate,
    explain(turn, placement) {
      const rating = rate(turn)[turn.placements.findIndex((p) => samePlacement(p, placement))];
      return reasonsFor(plain, turn.stack, placement, rating);
    },
    playBulk: player.playBulk,
  };
}

/** Minus the natural logarithm of the chance of dying: 0 is certain death. */
function ratingOf(risk: number): number {
  return risk === LOSES ? LOWEST_RATING : Math.max(-risk / RISK_ONE, LOWEST_RATING);
}

function viewsOf(stack: Board, placements: readonly Placement[]): (Rows | undefined)[] {
  if (stack.width !== WIDTH) throw new InputError("ace needs a board of ten columns");
  const [before, after] = [new Afterstate().load(stack), new Afterstate()];
  return placements.map((placement) => viewOf(after.place(before, placement), windowFloor(before)));
}

function reasonsFor(
  kernel: PlainKernel,
  stack: Board,
  placement: Placement,
  rating: number,
): Reason[] {
  const [rows] = viewsOf(stack, [placement]);
  if (rows === undefined) return [{ name: "tooHigh", value: 1, contribution: rating }];
  const { bumpiness, aggregateHeight, holes, rowsWithHoles } = featuresOf(stack, placement);
  const values = { surface: bumpiness, height: aggregateHeight, holes, rows: rowsWithHoles };
  const risks = kernel.riskByInputGroup(rows);
  const reasons = Object.entries(values)
    .map(([name, value]) => ({ name, value, contribution: -risks[name] / RISK_ONE }));
  const rest = reasons.reduce((left, { contribution }) => left - contribution, rating);
  return [...reasons, { name: "base", value: 1, contribution: rest }];
}
