import { PIECE_KINDS } from "../../engine/piece.ts";
import type { Placement } from "../../engine/placement.ts";
import { placementsOf, startingPosition } from "../../engine/position.ts";
import { modern } from "../../engine/rules/builtin.ts";
import type { Rules } from "../../engine/rules/rules.ts";
import { untimed } from "../../engine/rules/untimed.ts";
import { attackTableOf } from "../../engine/versus/attack.ts";
import { garbageRulesOf } from "../../engine/versus/garbage.ts";
import { Network } from "../network/network.ts";
import { inputsOf, outputRow } from "./inputs.ts";
import { type Kernel, SHAPE, SPINS, type State } from "./kernel.ts";
import * as at from "./layout.ts";
import { boardOf, stateAfter } from "./state.ts";

/** The definition of the search's moves and values, by the engine's own positions. */
export class PlainKernel implements Kernel {
  readonly children: Int32Array = new Int32Array(at.MOST_CHILDREN * at.STATE);
  readonly #network = new Network(SHAPE);
  #rulesByHeight = searchRules(modern);

  constructor(private readonly table: Int16Array) {}

  playBy(rules: Rules): void {
    this.#rulesByHeight = searchRules(rules);
  }

  rate(state: State, outlook: Int32Array): number {
    this.#network.install(this.table);
    this.#network.feed(inputsOf(state, outlook));
    return this.#network.output(outputRow(outlook)) / at.OUTPUT_STEPS | 0;
  }

  expand(state: State, piece: number, outlook: Int32Array): number {
    const pair = [...new Set([piece, state[at.HOLD]])].map((number) => PIECE_KINDS[number]);
    const [board, combo, backToBack] = [boardOf(state), state[at.COMBO], state[at.CHAIN] === 1];
    const rules = this.#rulesByHeight[board.height];
    let count = 0;
    for (const kind of pair) {
      const start = startingPosition({ rules, board, combo, backToBack, pieces: [kind] });
      const position = { ...start, pending: state[at.PENDING] };
      for (const placement of withBestSpins(placementsOf(position))) {
        const child = stateAfter(position, placement, pair.find((other) => other !== kind) ?? kind);
        if (child === undefined) continue;
        if (kind !== pair[0]) child[at.PRESSES]++;
        child[at.VALUE] = Math.max(this.rate(child, outlook), at.LOST);
        this.children.set(child, at.STATE * count++);
      }
    }
    return count;
  }
}

/**
 * Past the first move, the search takes every piece to have all the time it needs. Buried rows make
 * the well lower, and each height has one object, since the engine caches by it.
 */
function searchRules(rules: Rules): Rules[] {
  const duel = { attack: attackTableOf(rules), garbage: garbageRulesOf(rules) };
  const unhurried = { ...untimed({ ...modern, ...duel }), hold: false } as Rules;
  return Array.from({ length: at.WELL_ROWS + 1 }, (_, height) => ({ ...unhurried, height }));
}

/** Of the ways to the same squares, only the one with the best spin. */
function withBestSpins(placements: readonly Placement[]): Iterable<Placement> {
  const rank = ({ spin = "none" }: Placement): number => SPINS.indexOf(spin);
  const ranked = placements.toSorted((a, b) => rank(a) - rank(b));
  return new Map(ranked.map((placement) => [String(placement.cells), placement])).values();
}
