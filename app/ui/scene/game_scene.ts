import { dropped } from "../../../engine/board.ts";
import { rotationOf } from "../../../engine/rotation.ts";
import type { GameView } from "../../../engine/game.ts";
import { NINTENDO_SHAPES } from "../../../engine/nintendo.ts";
import { cellsOf, type Piece, PIECE_KINDS, type PieceKind } from "../../../engine/piece.ts";
import {
  type FrameRules,
  hasFrames,
  hasHalfTurn,
  type Rules,
} from "../../../engine/rules/rules.ts";
import type { Figure, GameScene, Hint, Squares, Well } from "../../../render/scene.ts";
import { hintsFor } from "../../player/keys.ts";
import type { Services } from "../host.ts";

/** A game as it stands. A screen spreads this and adds its own parts. */
export function gameScene(game: GameView, { settings }: Pick<Services, "settings">): GameScene {
  const { rules, dealt } = game;
  const held = game.hold === null ? undefined : iconOf(rules, game.hold);
  return {
    kind: "game",
    title: rules.name,
    well: wellOf(game, settings.ghost && rules.ghost),
    level: game.level,
    levelColors: rules.step === "cartridge",
    figures: [figure("Score", game.score), figure("Lines", game.lines)],
    next: game.next.map((kind) => iconOf(rules, kind)),
    hold: rules.hold ? { piece: held, usable: game.canHold } : undefined,
    statistics: settings.statistics
      ? PIECE_KINDS.map((kind) => ({ piece: iconOf(rules, kind), count: dealt[kind] }))
      : undefined,
    hints: [],
  };
}

/** The scene with nothing in it to plan a move by. */
export function concealed<S extends Pick<GameScene, "well" | "next" | "hold">>(scene: S): S {
  return {
    ...scene,
    well: { board: { ...scene.well.board, rows: [], paint: [] } },
    next: scene.next.map(({ kind }) => ({ kind, cells: [] })),
    hold: scene.hold && { usable: false },
    callout: undefined,
  };
}

/** The keys that move a piece under these rules. Held keys need none that slide it. */
export function moveHints(
  rules: FrameRules,
  { bindings, frontend }: Pick<Services, "bindings" | "frontend">,
): Hint[] {
  const isTapped = !frontend.reportsReleases;
  return hintsFor(bindings, {
    move: ["left", "right"],
    turn: ["counterClockwise", "clockwise"],
    flip: hasHalfTurn(rules) ? ["halfTurn"] : [],
    down: ["softDrop"],
    drop: rules.hardDrop ? ["hardDrop"] : [],
    hold: rules.hold ? ["hold"] : [],
    wall: isTapped ? ["leftWall", "rightWall"] : [],
    floor: isTapped ? ["floor"] : [],
  });
}

/** A count with its label. */
export function figure(label: string, count: number): Figure {
  return { label, value: String(count) };
}

/** A piece as it spawns, for a panel. */
export function iconOf(rules: Rules, kind: PieceKind): Squares {
  const [shape] = (hasFrames(rules) ? rotationOf(rules).shapes : NINTENDO_SHAPES)[kind];
  return squaresOf({ shape, x: -shape.left, y: -shape.top });
}

/** The squares that a piece covers. */
export function squaresOf(piece: Piece): Squares {
  return { kind: piece.shape.kind, cells: cellsOf(piece) };
}

function wellOf({ board, phase }: GameView, withGhost: boolean): Well {
  if (phase.kind !== "falling") return { board };
  const ghost = withGhost ? squaresOf(dropped(board, phase.piece)) : undefined;
  return { board, ghost, piece: squaresOf(phase.piece) };
}
