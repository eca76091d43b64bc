import { type Kernel, outlookOf, rewardOf, type State } from "./kernel.ts";
import * as at from "./layout.ts";

/** About how many states follow each one. */
const BRANCHING = 64;
/** Every other first move is rated at least this far below the best one, even if they tie. */
const TIE = 1;

/** A line of play. */
interface Line {
  readonly state: State;
  /** The index of its first move. */
  readonly first: number;
  /** Its discounted rewards so far, and those with its last state's value. */
  readonly earned: number;
  readonly worth: number;
}

/** What to search. */
export interface BeamTask {
  /** The state after each first move, or undefined where that loses. */
  readonly firsts: readonly (State | undefined)[];
  /** The pieces that follow. */
  readonly pieces: readonly number[];
  readonly style: number;
  /** The discount that the values were learned with. */
  readonly discount: number;
  /** About how many states to value. */
  readonly nodes: number;
}

/**
 * Rates each first move, in `VALUE_ONE`ths, by a beam search through the known pieces. A move is
 * as far behind the best as it was at the last depth at which one of its lines was valued.
 */
export function rateByBeam(kernel: Kernel, task: BeamTask): number[] {
  const { firsts, pieces, style, discount, nodes } = task;
  const width = Math.ceil(nodes / BRANCHING / Math.max(pieces.length, 1));
  const outlook = outlookOf(pieces, style);
  const lines = firsts.flatMap((state, first) => {
    if (state === undefined) return [];
    state[at.VALUE] = Math.max(kernel.rate(state, outlook), at.LOST);
    const earned = rewardOf(state, 0, style);
    return [{ state, first, earned, worth: earned + discount * state[at.VALUE] }];
  });
  if (lines.length === 0) return firsts.map(() => at.LOST);

  let beam = bestOf(lines, Math.max(width, 1));
  const behind = firsts.map(() => beam[0].worth - at.LOST);
  for (const { first, worth } of lines) behind[first] = beam[0].worth - worth;
  for (let depth = 0; depth < pieces.length && width > 0; depth++) {
    const { deeper, worths } = deepen(kernel, task, beam, depth, width);
    if (deeper.length === 0) break;
    for (const { first } of beam) behind[first] = deeper[0].worth - worths[first];
    beam = deeper;
  }
  const [best] = beam;
  return behind.map((gap, first) => best.worth - (first === best.first ? 0 : Math.max(gap, TIE)));
}

/** The best lines that are one piece longer, and the worth of each first move's best. */
function deepen(
  kernel: Kernel,
  { firsts, pieces, style, discount }: BeamTask,
  beam: readonly Line[],
  depth: number,
  width: number,
): { deeper: Line[]; worths: number[] } {
  const { children } = kernel;
  const outlook = outlookOf(pieces.slice(depth + 1), style);
  let share = discount;
  for (let i = 0; i < depth; i++) share *= discount;
  const worths = firsts.map(() => at.LOST);
  let deeper: Line[] = [];
  let least = -Infinity;
  for (const { state, first, earned: before } of beam) {
    const end = kernel.expand(state, pieces[depth], outlook) * at.STATE;
    for (let child = 0; child < end; child += at.STATE) {
      const earned = before + share * rewardOf(children, child, style);
      const worth = earned + share * discount * children[child + at.VALUE];
      if (worth > worths[first]) worths[first] = worth;
      if (worth < least) continue;
      deeper.push({ state: children.slice(child, child + at.STATE), first, earned, worth });
    }
    if (deeper.length < 2 * width) continue;
    deeper = bestOf(deeper, width);
    if (deeper.length === width) least = deeper[width - 1].worth;
  }
  return { deeper: bestOf(deeper, width), worths };
}

/** Best first. States of equal value are all but always the same one, so only the best line stays. */
function bestOf(lines: Line[], count: number): Line[] {
  const values = new Set<number>();
  const kept: Line[] = [];
  for (const line of lines.sort(byWorth)) {
    if (values.has(line.state[at.VALUE])) continue;
    values.add(line.state[at.VALUE]);
    if (kept.push(line) === count) break;
  }
  return kept;
}

/** Ties are settled by the lines themselves, so the order in which they were found is no matter. */
function byWorth(a: Line, b: Line): number {
  let order = b.worth - a.worth || a.first - b.first;
  for (let i = 0; order === 0 && i < at.STATE; i++) order = a.state[i] - b.state[i];
  return order;
}
