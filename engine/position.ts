import { type Board, isBlocked, overflows, rowWithHole, withGarbage } from "./board.ts";
import { emptyBoardFor, frameGame } from "./create.ts";
import { InputError, quote } from "./errors.ts";
import { checkedGap, type FrameGame } from "./frame_game.ts";
import { type GameView, NO_WAIT, type Reachable, type SpawnState, type Timing } from "./game.ts";
import { type GameState, type Locked, lockPiece } from "./lock.ts";
import { modeRulesOf } from "./modes/registry.ts";
import type { PieceKind } from "./piece.ts";
import { type Placement, samePlacement } from "./placement.ts";
import { dropPlacements } from "./research/drops.ts";
import { countMoves, steer } from "./reach/inputs.ts";
import { DEFAULT_TAP_GAP } from "./reach/query.ts";
import { checkSetup } from "./rules/options.ts";
import { firstLevelOf, type FrameRules, hasFrames, type Rules } from "./rules/rules.ts";
import type { Setup } from "./setup.ts";

/** A game between two pieces, under any rules. A plain value, to search from and to keep. */
export interface Position extends SpawnState {
  readonly rules: Rules;
}

/** The position that a game starts in. Its queue is `setup.pieces`: nothing is dealt. */
export function startingPosition(setup: Setup): Position {
  checkSetup(setup);
  const { rules, lines = 0 } = setup;
  return {
    rules,
    board: setup.board ?? emptyBoardFor(rules),
    queue: setup.pieces ?? [],
    hold: setup.hold ?? null,
    combo: setup.combo ?? 0,
    backToBack: setup.backToBack ?? false,
    lines,
    level: setup.level ?? firstLevelOf(rules),
    score: hasFrames(rules) ? setup.score ?? 0 : lines,
    levelRises: modeRulesOf(setup.mode).levelRises ?? false,
    attack: 0,
    sent: 0,
    pending: 0,
    timing: firstTiming(setup),
    lockedOut: false,
  };
}

function firstTiming({ rules, cartridge }: Setup): Timing {
  if (rules.step !== "cartridge") return NO_WAIT;
  const { startDelay = rules.startDelay, frameCounter = 0 } = cartridge ?? {};
  return { sincePress: null, startDelay, frameCounter };
}

/** A frame game's position: its falling piece, if any, and then the pieces of `next`. */
export function positionOfGame(game: GameView, next: readonly PieceKind[] = game.next): Position {
  const { rules, board, phase, hold, timing } = game;
  const queue = phase.kind === "falling" ? [phase.piece.shape.kind, ...next] : next;
  const lockedOut = phase.kind === "over" &&
    (phase.ending === "lockOut" || phase.ending === "topOut");
  return positionWith(game, { rules, board, queue, hold, timing, lockedOut });
}

/**
 * The placements of the queue's first piece, and of the one that hold brings in. Under frame rules
 * they are those that presses `tapGap` frames apart reach from the spawn, at the level's gravity and
 * with the position's timing. None is left when the game is lost or the queue is empty.
 */
export function placementsOf(position: Position, tapGap: number = DEFAULT_TAP_GAP): Placement[] {
  const { rules, board, queue, lockedOut } = position;
  if (lockedOut || queue.length === 0) return [];
  if (!hasFrames(rules)) return dropPlacements(board, queue[0]);
  return gameAtSpawn(position, rules).placements(tapGap);
}

/**
 * The position after one of its placements, played with presses `tapGap` frames apart. Points for
 * dropping the piece are not counted.
 */
export function advance(
  position: Position,
  placement: Placement,
  tapGap: number = DEFAULT_TAP_GAP,
): Position {
  const { rules } = position;
  const after = afterLock(position, placement);
  if (!hasFrames(rules)) return after;
  const { board, queue, hold, lockedOut } = after;
  const timing = timingAfter(position, rules, placement, checkedGap(tapGap));
  return positionWith(after, { rules, board, queue, hold, timing, lockedOut });
}

const JUST_PRESSED: Timing = { ...NO_WAIT, sincePress: 0 };

/** What a placement hands to the next piece. One that cannot be reached hands it nothing. */
function timingAfter(
  position: Position,
  rules: FrameRules,
  placement: Placement,
  tapGap: number,
): Timing {
  const listed = "route" in placement
    ? placement
    : listedAgain(position, tapGap).find((other) => samePlacement(other, placement));
  if (listed === undefined) return NO_WAIT;
  if (endsInHardDrop(rules, listed as Reachable, tapGap)) return JUST_PRESSED;
  const game = gameAtSpawn(position, rules);
  steer(game, listed as Reachable, tapGap);
  while (game.phase.kind === "entering") game.idle(Infinity);
  return game.timing;
}

/** A search advances by each placement of a position in turn, and an agent's copies have no routes. */
const lists = new WeakMap<Position, { readonly tapGap: number; readonly all: Placement[] }>();

function listedAgain(position: Position, tapGap: number): Placement[] {
  if (lists.get(position)?.tapGap !== tapGap) {
    lists.set(position, { tapGap, all: placementsOf(position, tapGap) });
  }
  return lists.get(position)!.all;
}

/** Whether the lock delay is sure to last until the pilot may drop the piece. */
function endsInHardDrop(rules: FrameRules, { route }: Reachable, tapGap: number): boolean {
  return rules.step === "standard" && rules.hardDrop && (rules.lockDelay ?? 0) > tapGap &&
    countMoves(route) < rules.lockResets;
}

/**
 * As `advance`, but quicker, for a search in which time does not matter: the next piece has no wait.
 * @param raise Gives the board once garbage has risen. A player cannot know the holes, so by default
 * they are taken to be in the first column.
 */
export function afterLock(
  position: Position,
  { cells, useHold, spin }: Placement,
  raise: (lock: Locked) => Board = raiseBlindly,
): Position {
  const { rules, queue } = position;
  // The first hold of a game brings in the next piece.
  const taken = useHold && position.hold === null ? 2 : 1;
  if (queue.length < taken) throw new InputError("no piece is left to place");
  if (cells.some((cell) => isBlocked(position.board, cell[0], cell[1]))) {
    throw new InputError(`the cells ${quote(cells)} are not free on this board`);
  }
  const kind = useHold ? position.hold ?? queue[1] : queue[0];
  const lock = lockPiece(rules, position, kind, cells, spin ?? "none");
  const board = lock.lockedOut ? lock.filled : raise(lock);
  const [rest, hold] = [queue.slice(taken), useHold ? queue[0] : position.hold];
  const lockedOut = lock.lockedOut || overflows(board);
  return positionWith(lock.state, { rules, board, queue: rest, hold, timing: NO_WAIT, lockedOut });
}

/** A position of this state. Written out, because spreading is slow, and a step makes two. */
export function positionWith(
  { combo, backToBack, lines, level, levelRises, score, attack, sent, pending }: GameState,
  { rules, board, queue, hold, timing, lockedOut }: Omit<Position, keyof GameState> & {
    board: Board;
  },
): Position {
  // deno-fmt-ignore
  return {
    rules, board, queue, hold, combo, backToBack, lines, level, score, levelRises,
    attack, sent, pending, timing, lockedOut,
  };
}

function raiseBlindly({ state: { board }, rising }: Locked): Board {
  return rising === 0 ? board : withGarbage(board, Array(rising).fill(rowWithHole(0)));
}

/** A frame game in which the position's first piece has just appeared. */
export function gameAtSpawn(position: Position, rules: FrameRules): FrameGame<FrameRules> {
  const queue = position.queue.slice(0, 1 + rules.previews);
  const { board, hold, timing, lockedOut } = position;
  const shown = positionWith(position, { rules, board, queue, hold, timing, lockedOut });
  const saved = { position: shown, piecesTaken: 0, clock: 0, placed: 0, clears: [0, 0, 0, 0] };
  return frameGame({ rules, pieces: [] }, saved);
}

/** The piece that a move places: the one in play, or the one that hold brings in. */
export function kindOf(
  { queue, hold }: Position,
  { useHold }: Pick<Placement, "useHold">,
): PieceKind {
  return useHold ? hold ?? queue[1] : queue[0];
}
