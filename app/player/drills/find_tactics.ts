import { type Agent, DEFAULT_LIMITS, type Turn } from "../../../agents/agent.ts";
import { gameStart, turnAtPosition } from "../../../agents/turn.ts";
import { type Placement, samePlacement } from "../../../engine/placement.ts";
import type { Position } from "../../../engine/position.ts";
import { NO_WAIT } from "../../../engine/game.ts";
import { Random } from "../../../engine/random.ts";
import { RULE_SETS } from "../../../engine/rules/builtin.ts";
import { TurnGame } from "../../../engine/turn_game.ts";
import { costOf, gapsOf } from "../review/grades.ts";
import { exerciseOf, exercisePosition, isSameAnswer } from "./exercise.ts";
import { difficultyOf, EASIEST_TACTIC, type Tactic, type ThemeName, themeOf } from "./tactics.ts";
import type { TacticRules } from "./names.ts";

/** Tactics are for human hands: twelve presses a second. */
export const TACTIC_LIMITS = { ...DEFAULT_LIMITS, tapGap: 5 };

/** For each rule set: the level that its games start on, and the effort of the deeper search. */
export const TACTIC_GAMES: Readonly<Record<TacticRules, { level: number; effort: number }>> = {
  modern: { level: 1, effort: 50_000 },
  nes: { level: 18, effort: 4 },
};

/** The least cost of any move but the answer. With a smaller lead, a deeper search often disagrees. */
export const CLEAR_LEAD = 0.4;
/** Games are kept short, so that the speed stays the same. */
const PIECES_A_GAME = 120;
/** An agent leaves nothing to dig or to tuck, so now and then it plays one of its lesser moves. */
const SLIP = { chance: 0.15, amongBest: 10 };
/** The pieces after a tactic in which no other is taken, since the two boards would look alike. */
const PIECES_BETWEEN = 5;

/** How far from the wanted rating a tactic may be: at first, and more with each piece that gave none. */
const LEEWAY = { first: 100, aPiece: 3 };
/** However long the search takes, a tactic is never this much harder than is wanted. */
const MOST_HARDER = 300;

/**
 * Digs are the easiest to find, and would crowd out the other themes. So a theme is skipped while
 * it has `share` of the `latest` finds, unless nothing has been found for `patience` pieces.
 */
const VARIETY = { latest: 4, share: 2, patience: 600 };

/** The agents that find tactics. They must give ratings. */
export interface Searchers {
  /** Plays the games, and is the one that grades the answers. */
  readonly usual: Agent;
  /** Confirms what the usual one finds. */
  readonly deep: Agent;
}

/**
 * Tactics without end, from games that an agent plays. The same seed gives the same ones.
 * @param wanted The rating that the next one should be near.
 */
export async function* findTactics(
  name: TacticRules,
  agents: Searchers,
  seed: number,
  wanted: () => number,
): AsyncGenerator<Tactic, never> {
  const { tapGap } = TACTIC_LIMITS;
  const random = new Random(seed);
  const setup = { rules: RULE_SETS[name], level: TACTIC_GAMES[name].level, seed };
  for (const agent of Object.values(agents)) await agent.start?.(gameStart(setup, TACTIC_LIMITS));
  let themes: ThemeName[] = [];
  let piecesSinceFind = 0;
  const isWanted = ({ theme, rating }: Tactic): boolean =>
    isSuitable(rating, wanted(), LEEWAY.first + LEEWAY.aPiece * piecesSinceFind) &&
    (piecesSinceFind > VARIETY.patience ||
      themes.filter((other) => other === theme).length < VARIETY.share);
  for (let index = 0;; index++) {
    const game = new TurnGame({ ...setup, game: index }, { tapGap });
    let lastFound = 0;
    while (game.end === undefined && game.placed < PIECES_A_GAME) {
      // As the player will find it: with no wait left over from the piece before.
      const position = { ...game.position, timing: NO_WAIT };
      const turn = turnAtPosition(position, tapGap);
      if (turn === undefined) break;
      const ratings = await agents.usual.rate!(turn);
      const isSpaced = game.placed >= lastFound + PIECES_BETWEEN;
      const tactic = isSpaced &&
        (tacticAt(position, turn, ratings) ?? await spinAt(position, turn, ratings, agents.usual));
      piecesSinceFind++;
      if (tactic && isWanted(tactic) && await isConfirmed(tactic, agents.deep)) {
        [lastFound, piecesSinceFind] = [game.placed, 0];
        themes = [...themes, tactic.theme].slice(-VARIETY.latest);
        yield tactic;
      }
      const move = moveToPlay(game, turn, ratings, random);
      if (move === undefined) break;
      game.place(move);
    }
  }
}

/** Whether a tactic of this rating will do. No tactic is easy enough for the lowest ratings. */
export function isSuitable(rating: number, wanted: number, leeway: number): boolean {
  const harderBy = rating - Math.max(wanted, EASIEST_TACTIC);
  return Math.abs(harderBy) <= leeway && harderBy < MOST_HARDER;
}

/** The move with the best rating, if every other one is well short of good. */
export function clearlyBest(
  { placements }: Turn,
  ratings: readonly number[],
): Placement | undefined {
  const best = placements[ratings.indexOf(Math.max(...ratings))];
  const isAlone = placements.every((other, index) =>
    isSameAnswer(other, best) || costOf(gapsOf(ratings, index), 0) >= CLEAR_LEAD
  );
  return isAlone ? best : undefined;
}

function tacticAt(
  position: Position,
  turn: Turn,
  ratings: readonly number[],
): Tactic | undefined {
  const best = clearlyBest(turn, ratings);
  const theme = best && themeOf(position, best);
  if (best === undefined || theme === undefined) return undefined;
  const others = turn.placements.filter((other) => !isSameAnswer(other, best));
  const exercise = exerciseOf(position, undefined, TACTIC_LIMITS.tapGap, best);
  return { exercise, theme, rating: difficultyOf(theme, position.board, best, others) };
}

/** A T-spin can nearly always be put off by holding the T, so it is clearly best only without hold. */
async function spinAt(
  position: Position,
  { placements }: Turn,
  ratings: readonly number[],
  agent: Agent,
): Promise<Tactic | undefined> {
  const { spin, cleared, useHold } = placements[ratings.indexOf(Math.max(...ratings))];
  if (spin !== "full" || cleared === 0) return undefined;
  const next = position.queue.slice(useHold && position.hold === null ? 2 : 1);
  const rules = { ...position.rules, hold: false };
  const posed: Position = { ...position, rules, queue: ["T", ...next], hold: null };
  const turn = turnAtPosition(posed, TACTIC_LIMITS.tapGap);
  const tactic = turn && tacticAt(posed, turn, await agent.rate!(turn));
  return tactic?.theme === "tSpin" ? tactic : undefined;
}

async function isConfirmed({ exercise }: Tactic, deep: Agent): Promise<boolean> {
  const turn = turnAtPosition(exercisePosition(exercise), exercise.tapGap)!;
  const best = clearlyBest(turn, await deep.rate!(turn));
  return best !== undefined && isSameAnswer(best, exercise.best);
}

/** The best of the moves that the game allows or, by a slip, another. */
function moveToPlay(
  game: TurnGame,
  { placements }: Turn,
  ratings: readonly number[],
  random: Random,
): Placement | undefined {
  const ranked = [...placements.keys()].sort((a, b) => ratings[b] - ratings[a] || 0);
  const skipped = random.fraction() < SLIP.chance ? random.below(SLIP.amongBest) : 0;
  const allowed = game.placements();
  for (const index of ranked.slice(skipped)) {
    const move = allowed.find((other) => samePlacement(other, placements[index]));
    if (move) return move;
  }
}
