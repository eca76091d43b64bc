/**
 * The game, as the library `stackwell/engine` offers it.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { Button, classic, createGame, formatBoard, parsePieces } from "stackwell/engine";
 *
 * const game = createGame({ rules: classic, pieces: parsePieces("OT") });
 * game.step(Button.hardDrop);
 * assert.deepEqual(formatBoard(game.board), ["....##....", "....##...."]);
 * ```
 *
 * @module
 */
export type { Board } from "./board.ts";
export { Button, type Buttons } from "./buttons.ts";
export { createGame, emptyBoardFor } from "./create.ts";
export type { End } from "./end.ts";
export { InputError } from "./errors.ts";
export type { Controller, Game, GameEvent, GameView, Phase, Reachable, Timing } from "./game.ts";
export { Match, type Seat } from "./match.ts";
export type { Mode } from "./modes/mode.ts";
export { formatBoard, formatInputs, parseBoard, parseInputs, parsePieces } from "./notation.ts";
export { type Cell, cellsOf, type Piece, PIECE_KINDS, type PieceKind } from "./piece.ts";
export { boardAfter, type Placement, type Spin } from "./placement.ts";
export { advance, placementsOf, type Position, startingPosition } from "./position.ts";
export { dropPlacements } from "./research/drops.ts";
export { classic, modern, nes, pal, research } from "./rules/builtin.ts";
export type { FrameRules, ResearchRules, Rules } from "./rules/rules.ts";
export type { MatchSetup, Setup } from "./setup.ts";
export { TurnGame } from "./turn_game.ts";
export type { Winner } from "./modes/versus.ts";
