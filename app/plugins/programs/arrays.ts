// A program may ask to be shown its turns as the learning environment shows them, and then answers
// with actions. That is how `stackwell.serve` plays a Python policy.
import { AgentError } from "../../../agents/agent.ts";
import { EnvironmentArrays } from "../../../agents/env/arrays.ts";
import { Observer } from "../../../agents/env/observer.ts";
import { checkShowing, type EnvironmentOptions } from "../../../agents/env/options.ts";
import { wellOf } from "../../../agents/env/well.ts";
import { positionOf } from "../../../agents/turn.ts";
import { quote } from "../../../engine/errors.ts";
import { isDuel } from "../../../engine/modes/versus.ts";
import { parseBoard } from "../../../engine/notation.ts";
import type { Placement } from "../../../engine/placement.ts";
import { parseObject } from "../child/lines.ts";
import type { AskedTurn } from "./protocol.ts";

/** The options of an environment that a program may choose. */
type Wishes = Pick<EnvironmentOptions, "observation" | "placements" | "details" | "reward">;

/** Writes the `arrays` messages of one program, and reads its actions. */
export class ArrayMessages {
  readonly #wishes: Wishes;
  #observer!: Observer;
  /** What the observer was made for, and the description of its arrays. */
  #madeFor = "";
  #layout = "";
  /** For each turn of the last message, the placement of each action, if they were listed. */
  #byAction: (readonly (Placement | undefined)[] | undefined)[] = [];

  private constructor({ observation, placements, details, reward }: Wishes) {
    this.#wishes = { observation, placements, details, reward };
  }

  /** The messages that a program's answer asks for, if it asks for arrays. */
  static askedFor(line: string): ArrayMessages | undefined {
    if (!line.includes('"arrays"')) return undefined;
    const { arrays }: { arrays?: unknown } = parseObject(line) ?? {};
    return typeof arrays === "object" && arrays !== null ? new ArrayMessages(arrays) : undefined;
  }

  /** The line that asks for an action in each of these turns, which share their rules. */
  lineFor(questions: readonly AskedTurn[]): string {
    this.#prepare(questions);
    this.#byAction = questions.map((question, at) => this.#show(at, question));
    const data = this.#observer.arrays.bytes.toBase64();
    return `{"type":"arrays","layout":${this.#layout},"data":"${data}"}`;
  }

  /** The placement that an action stands for, in turn number `at` of the last line. */
  placementOf(at: number, { turn }: AskedTurn, action: unknown): Placement {
    const { mask, slots } = this.#observer.arrays;
    const first = at * slots;
    const exists = typeof action === "number" && action >= 0 && action < slots;
    if (!exists || mask[first + action] !== 1) {
      throw new AgentError(`chose action ${quote(action)}, which the action mask does not allow`);
    }
    const listed = this.#byAction[at];
    if (listed !== undefined) return listed[action]!;
    // Without frames, the legal actions are the turn's placements in their order.
    let index = 0;
    for (let slot = first; slot < first + action; slot++) index += mask[slot];
    return turn.placements[index];
  }

  #prepare([{ game }, ...others]: readonly AskedTurn[]): void {
    const { rules, mode, limits: { tapGap } } = game!;
    const [size, well] = [1 + others.length, wellOf(rules)];
    const wanted = JSON.stringify([size, well, isDuel(mode), tapGap]);
    if (wanted === this.#madeFor) return;
    const showing = checkShowing(this.#wishes, isDuel(mode));
    const arrays = new EnvironmentArrays(size, well, showing);
    this.#observer = new Observer(arrays, well, { ...showing, tapGap });
    this.#layout = JSON.stringify(arrays.layout);
    this.#madeFor = wanted;
  }

  #show(
    at: number,
    { game, move, lastCleared, turn }: AskedTurn,
  ): readonly (Placement | undefined)[] | undefined {
    const observer = this.#observer;
    const { stack, piece, next, lines, score, level, opponent, attack = 0, pending = 0 } = turn;
    observer.arrays.info.game[at] = game!.game;
    observer.arrays.info.cleared[at] = lastCleared;
    observer.showFigures(at, { lines, score, level, attack, placed: move, goal: false });
    observer.showBoard(at, stack);
    observer.showQueue(at, piece, next, 0, turn.hold ?? null);
    if (opponent !== undefined) {
      observer.showDuel(at, pending, { ...opponent, board: parseBoard(opponent.board, stack) });
    }
    const position = positionOf(turn, game!.rules, game!.mode);
    if (!observer.well.frames) return void observer.showDrops(at, position, [piece]);
    const { timing = position.timing } = turn;
    return observer.showPlacements(at, { ...position, timing }, turn.placements);
  }
}
