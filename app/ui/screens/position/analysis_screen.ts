import { coachingStart } from "../../../../agents/turn.ts";
import { InputError } from "../../../../engine/errors.ts";
import { type Position, startingPosition } from "../../../../engine/position.ts";
import type { Setup } from "../../../../engine/setup.ts";
import type { ComparisonScene, Panel } from "../../../../render/scene.ts";
import { ADVICE_LIMITS } from "../../coach/adviser.ts";
import {
  firstTurn,
  prosAndCons,
  type Ranked,
  rankPlacements,
} from "../../../player/review/ranking.ts";
import { commonOffers } from "../../common_offers.ts";
import { keyed, type Offer } from "../../offer.ts";
import { knownPieces, moodOf, moveWell } from "../../scene/move_well.ts";
import type { Context, Screen } from "../../screen.ts";

/** Asks the coach about the first piece of a game whose `pieces` are given. */
export async function analysisScreen(context: Context, setup: Setup): Promise<Screen> {
  const turn = firstTurn(setup, ADVICE_LIMITS.tapGap);
  if (turn === undefined) throw new InputError("the piece has no placement on this board");
  const agent = await context.agents.load(setup.rules);
  try {
    await agent.start?.(coachingStart(setup, ADVICE_LIMITS));
    const position = startingPosition(setup);
    return new AnalysisScreen(context, position, await rankPlacements(agent, turn, position));
  } finally {
    await agent.close();
  }
}

/** The best placement of a piece, beside each of the others in turn. */
class AnalysisScreen implements Screen {
  #index: number;

  constructor(
    private readonly context: Context,
    private readonly position: Position,
    private readonly ranked: readonly Ranked[],
  ) {
    this.#index = Math.min(1, ranked.length - 1);
  }

  offers(): Offer[] {
    const { length } = this.ranked;
    const turn = (key: string, label: string, step: number): Offer => ({
      ...keyed(key, label, key, () => void (this.#index = (this.#index + step + length) % length)),
      group: "other choices",
      repeats: true,
    });
    return [
      turn("left", "better choice", -1),
      turn("right", "worse choice", 1),
      ...commonOffers(this.context),
    ];
  }

  view(): ComparisonScene {
    const { position, ranked } = this;
    const [best, other, number] = [ranked[0], ranked[this.#index], this.#index + 1];
    const panel = this.#panel(`Choice ${number} of ${ranked.length}: ${other.grade}`, other);
    return {
      kind: "comparison",
      title: [panel.title, ...panel.text ?? []].join(". "),
      wells: [
        moveWell("Best", position, best.placement),
        moveWell(`Choice ${number}`, position, other.placement),
      ],
      ...knownPieces(position),
      panels: [this.#panel("The coach's choice", best), panel],
    };
  }

  #panel(title: string, move: Ranked): Panel {
    const words = prosAndCons(this.position, move, this.ranked[0]);
    return { title, mood: moodOf(move.grade), text: words === "" ? [] : [`It ${words}.`] };
  }
}
