import * as v from "valibot";
import type { Agent, Limits } from "../../agents/agent.ts";
import { type Outcome, playFrames, playTurns } from "../../agents/play_game.ts";
import { InputError } from "../../engine/errors.ts";
import type { GameView } from "../../engine/game.ts";
import { Match, scripted } from "../../engine/match.ts";
import { checkMode, modeRulesOf, parseMode } from "../../engine/modes/registry.ts";
import { formatBoard, parseFrames, parsePieces } from "../../engine/notation.ts";
import { cellsOf } from "../../engine/piece.ts";
import { type FrameRules, hasFrames } from "../../engine/rules/rules.ts";
import { MAX_SEED, type Setup } from "../../engine/setup.ts";
import { TurnGame } from "../../engine/turn_game.ts";
import { refuseMisplacedFields } from "../../engine/where.ts";
import { checkData, wholeNumber } from "../formats/check.ts";
import { agentOf } from "./agents.ts";
import { checkWaitsEnd, MAX_COUNT, POSITION_FIELDS, setupOf } from "./request.ts";

/** Where a seed's pieces never run out, an agent's game stops at this many lines by default. */
const DEFAULT_MAX_LINES = 10_000;

const REQUEST = v.strictObject({
  ...POSITION_FIELDS,
  mode: v.optional(v.string()),
  pieces: v.optional(v.string()),
  seed: v.optional(wholeNumber(0, MAX_SEED)),
  game: v.optional(wholeNumber(0, MAX_SEED)),
  inputs: v.optional(v.string()),
  agent: v.optional(v.string()),
  maxLines: v.optional(wholeNumber(1, MAX_COUNT)),
  frameCounter: v.optional(wholeNumber(0, MAX_COUNT)),
  lfsr: v.optional(wholeNumber(0, 0xffff)),
  drawn: v.optional(wholeNumber(0, MAX_COUNT)),
});

type SimRequest = v.InferOutput<typeof REQUEST>;

/** Plays a request's inputs, or lets its agent play, and reports the state at the end. */
export async function simulate(written: unknown): Promise<object> {
  const request = checkData(REQUEST, written);
  if ((request.inputs === undefined) === (request.agent === undefined)) {
    throw new InputError("a request needs inputs or an agent, and not both");
  }
  const setup = withMode(withPieces(await setupOf(request), request), request);
  const { rules } = setup;
  return hasFrames(rules)
    ? simulateFrames({ ...setup, rules }, request)
    : simulateTurns(setup, request);
}

async function simulateFrames(setup: Setup<FrameRules>, request: SimRequest): Promise<object> {
  const match = new Match(setup);
  const { game } = match;
  const locks: number[] = [];
  const onFrame = (): void => {
    if (match.events.some(({ type }) => type === "lock")) locks.push(game.frame);
  };
  if (request.inputs === undefined) {
    await letAgentPlay(request, (agent, limits) => playFrames(agent, match, limits, { onFrame }));
    return { ...stateOf(match, locks), placed: game.placed };
  }
  const inputs = parseFrames(request.inputs);
  match.controller = scripted(inputs);
  while (match.step()) onFrame();
  if (game.frame < inputs.length && !isLost(game) && !game.goal) {
    throw new InputError(`the inputs outlast the pieces, which end in frame ${game.frame}`);
  }
  return stateOf(match, locks);
}

async function simulateTurns(setup: Setup, request: SimRequest): Promise<object> {
  if (request.inputs !== undefined) {
    throw new InputError(`${setup.rules.name} has no frames: give an agent in place of inputs`);
  }
  const game = new TurnGame(setup, limitsOf(request));
  await letAgentPlay(request, (agent) => playTurns(agent, game));
  const { score, lines, level, over, board, placed } = game;
  return { score, lines, level, over, board: formatBoard(board), placed };
}

function withPieces(setup: Setup, request: SimRequest): Setup {
  const { seed, game, frameCounter, lfsr, drawn } = request;
  const pieces = request.pieces === undefined ? undefined : parsePieces(request.pieces);
  if (pieces === undefined ? seed === undefined : pieces.length === 0) {
    throw new InputError("a request needs pieces, at least one, or a seed");
  }
  if (lfsr !== undefined && (setup.rules.step !== "cartridge" || pieces?.length !== 2)) {
    throw new InputError("lfsr needs the nes rules and two pieces: the falling one and the next");
  }
  const cartridge = { ...setup.cartridge, frameCounter, lfsr, drawn };
  return { ...setup, seed, game, pieces, cartridge };
}

function withMode(setup: Setup, request: SimRequest): Setup {
  if (request.mode === undefined) return setup;
  const mode = parseMode(request.mode);
  checkMode(mode, setup.rules);
  refuseMisplacedFields({ maxLines: request.maxLines }, { mode });
  if (modeRulesOf(mode).forgiving && request.agent !== undefined && !setup.pieces) {
    throw new InputError(`an agent's game of ${mode.name} needs pieces, or it might never end`);
  }
  return { ...setup, mode };
}

function limitsOf({ tapGap, reaction, maxLines, pieces }: SimRequest): Limits {
  const cap = maxLines ?? (pieces === undefined ? DEFAULT_MAX_LINES : null);
  return { tapGap, reaction, misdrop: 0, maxLines: cap };
}

async function letAgentPlay(
  request: SimRequest,
  play: (agent: Agent, limits: Limits) => Promise<Outcome>,
): Promise<void> {
  checkWaitsEnd(request);
  const { error } = await play(await agentOf(request.agent!), limitsOf(request));
  if (error !== undefined) throw new InputError(`the agent failed: ${error}`);
}

function isLost({ phase }: GameView): boolean {
  return phase.kind === "over" && phase.ending !== "outOfPieces" && phase.ending !== "goal";
}

function stateOf({ game, setup }: Match, locks: readonly number[]): object {
  const { score, lines, level, phase, rules, hold } = game;
  const [over, board] = [isLost(game), formatBoard(game.board)];
  const piece = phase.kind === "falling"
    ? { kind: phase.piece.shape.kind, cells: cellsOf(phase.piece) }
    : null;
  const inMode = setup.mode && { goal: game.goal, frames: game.clock };
  return { score, lines, level, over, board, locks, piece, ...rules.hold && { hold }, ...inMode };
}
