import { VERSUS, type Winner, winnerOf } from "../engine/modes/versus.ts";
import type { Placement } from "../engine/placement.ts";
import type { Setup } from "../engine/setup.ts";
import { TurnDuel } from "../engine/versus/turn_duel.ts";
import { type Agent, type BatchAgent, DEFAULT_LIMITS, type Limits } from "./agent.ts";
import { oneByOne } from "./batch_agent.ts";
import { checkLimits, refuseMisplacedLimits } from "./limits.ts";
import { misdrops } from "./misdrop.ts";
import type { Hooks } from "./play_game.ts";
import { checkedChoice, failureOf, gameStart, pieceRaters, turnOf } from "./turn.ts";

const SEATS = [0, 1];

/** How one seat of a duel played. */
export interface DuelSide {
  readonly pieces: number;
  readonly lines: number;
  readonly score: number;
  /** How many singles, doubles, triples and tetrises there were. */
  readonly clears: readonly number[];
  /** The garbage rows that it made, before cancelling. */
  readonly attack: number;
  /** The cause, if its agent failed and so forfeited. */
  readonly error?: string;
}

/** How a duel went. Plain data. */
export interface DuelOutcome {
  /** Undefined if `shouldStop` ended it. */
  readonly winner: Winner | undefined;
  readonly sides: readonly DuelSide[];
}

/** Ways to follow a duel while it is played. */
export interface DuelHooks extends Pick<Hooks, "shouldStop"> {
  /** Told of each turn's two placements. The duel waits for the answer. */
  onTurn?(placements: readonly Placement[]): void | Promise<void>;
}

/**
 * Plays one headless duel, a piece each a turn. The two agents must be separate objects. They
 * think one after the other, so neither takes the other's time.
 */
export async function playDuel(
  players: readonly [Agent | BatchAgent, Agent | BatchAgent],
  setup: Setup,
  limits: Limits = DEFAULT_LIMITS,
  { shouldStop, onTurn }: DuelHooks = {},
): Promise<DuelOutcome> {
  const agents = players.map(oneByOne);
  const checked = checkLimits(limits);
  const duel = new TurnDuel(setup, checked);
  refuseMisplacedLimits(checked, { ...setup, mode: VERSUS });
  const { games } = duel;
  const starts = games.map((game) => gameStart(game.setup, checked));
  const nextHands = starts.map(({ seed }) => misdrops(seed, checked.misdrop, setup.seed));
  const errors: (string | undefined)[] = [undefined, undefined];
  const forBoth = async (work: (agent: Agent, seat: number) => unknown): Promise<void> => {
    for (const [seat, agent] of agents.entries()) {
      try {
        await work(agent, seat);
      } catch (cause) {
        errors[seat] ??= failureOf(cause);
      }
    }
  };
  const forfeit = (): Winner | undefined => winnerOf(errors.map((error) => error !== undefined));
  // A misdrop is drawn from the whole list of placements.
  const raters = checked.misdrop > 0 ? [] : agents.map(({ choose }) => pieceRaters.get(choose));
  const choiceOf = async (seat: number): Promise<Placement> => {
    const turn = turnOf(games[seat], games[1 - seat]);
    const hand = nextHands[seat]();
    return hand(checkedChoice(turn, await agents[seat].choose(turn)), turn.placements);
  };

  await forBoth((agent, seat) => agent.start?.(starts[seat]));
  while ((forfeit() ?? duel.winner) === undefined && !shouldStop?.(games[0])) {
    const placements: Placement[] = [];
    for (const seat of SEATS) {
      try {
        const rater = raters[seat];
        placements[seat] = (rater && games[seat].best(rater)) ?? await choiceOf(seat);
      } catch (cause) {
        errors[seat] ??= failureOf(cause);
      }
    }
    if (forfeit() !== undefined) break;
    duel.place(placements);
    if (onTurn !== undefined) await onTurn(placements);
  }
  await forBoth((agent, seat) => {
    const { lines, score, over } = games[seat];
    const reason = errors[seat] !== undefined ? "failed" : over ? "over" : "capped";
    return agent.end?.({ lines, score, reason });
  });
  const sides = games.map(({ placed, lines, score, clears, attack }, seat) => {
    const error = errors[seat];
    return { pieces: placed, lines, score, clears, attack, ...error !== undefined && { error } };
  });
  return { winner: forfeit() ?? duel.winner, sides };
}
