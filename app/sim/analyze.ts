import * as v from "valibot";
import { type Agent, DEFAULT_LIMITS } from "../../agents/agent.ts";
import { featuresOf } from "../../agents/features/features.ts";
import { gameStart } from "../../agents/turn.ts";
import { createGame } from "../../engine/create.ts";
import { InputError } from "../../engine/errors.ts";
import type { Reachable } from "../../engine/game.ts";
import { formatInputs, parsePieces } from "../../engine/notation.ts";
import { isAboveWell, PIECE_KINDS } from "../../engine/piece.ts";
import { type Placement, samePlacement } from "../../engine/placement.ts";
import { afterLock, placementsOf, startingPosition } from "../../engine/position.ts";
import { hasAttack, hasFrames } from "../../engine/rules/rules.ts";
import type { Setup } from "../../engine/setup.ts";
import { checkData, wholeNumber } from "../formats/check.ts";
import type { SandboxedFeatures } from "../plugins/modules/features/sandboxed.ts";
import { firstTurn } from "../player/review/ranking.ts";
import { agentOf } from "./agents.ts";
import { checkWaitsEnd, MAX_COUNT, POSITION_FIELDS, setupOf } from "./request.ts";

const REQUEST = v.strictObject({
  ...POSITION_FIELDS,
  piece: v.picklist(PIECE_KINDS),
  next: v.optional(v.string(), ""),
  agent: v.optional(v.string()),
  combo: v.optional(wholeNumber(0, MAX_COUNT)),
  backToBack: v.optional(v.boolean()),
});

/** The features of a move that locks out, whatever rows it completes. */
const NOTHING_CLEARED = { cleared: 0, erodedCells: 0 };

/** Lists the placements of a request's piece, with their features and inputs. */
export async function analyze(written: unknown, own?: SandboxedFeatures): Promise<object> {
  const request = checkData(REQUEST, written);
  const { piece, next, tapGap, combo, backToBack, agent } = request;
  checkWaitsEnd(request);
  const pieces = [piece, ...parsePieces(next)];
  const setup = { ...await setupOf(request), pieces, combo, backToBack };
  const { rules } = setup;
  const position = startingPosition(setup);
  const ratingOf = agent === undefined
    ? undefined
    : await rater(await agentOf(agent, own), setup, tapGap);
  const game = hasFrames(rules) ? createGame({ ...setup, rules }) : undefined;
  const all = game?.placements(tapGap) ?? placementsOf(position);
  const measured = await own?.measure(position.board, all);
  const placements = all.map((placement, index) => {
    const { cells, cleared, useHold, spin } = placement;
    const isPlain = !hasAttack(rules) && !isAboveWell(cells);
    const { attack, lockedOut } = isPlain ? position : afterLock(position, placement);
    const features = featuresOf(position.board, placement);
    // Built up field by field, because spreading is slow.
    const answer: Record<string, unknown> = { cells, cleared };
    if (useHold !== undefined) answer.useHold = useHold;
    if (spin !== undefined) answer.spin = spin;
    if (game) answer.inputs = formatInputs(game.inputsFor(placement as Reachable, tapGap));
    if (hasAttack(rules)) answer.attack = attack;
    if (ratingOf) answer.rating = ratingOf(placement);
    answer.features = Object.assign(features, lockedOut && NOTHING_CLEARED, measured?.[index]);
    return answer;
  });
  return { placements };
}

/** A hold that brings in a piece which the agent cannot see gets no rating. */
async function rater(
  agent: Agent,
  setup: Setup,
  tapGap: number,
): Promise<(placement: Placement) => number | null> {
  if (agent.rate === undefined) throw new InputError(`the agent ${agent.name} gives no ratings`);
  await agent.start?.(gameStart(setup, { ...DEFAULT_LIMITS, tapGap }));
  const turn = firstTurn(setup, tapGap);
  if (turn === undefined) return () => null;
  const ratings = await agent.rate(turn);
  return (placement) =>
    ratings[turn.placements.findIndex((other) => samePlacement(other, placement))] ?? null;
}
