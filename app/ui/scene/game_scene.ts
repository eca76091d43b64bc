import { dropped } from "../../../engine/board.ts";
import { spawnShapeOf } from "../../../engine/rotation.ts";
import type { GameView } from "../../../engine/game.ts";
import { cellsOf, type Piece, PIECE_KINDS, type PieceKind } from "../../../engine/piece.ts";
import type { GameScene, ShownFigure, Squares, Well } from "../../../render/scene.ts";
import type { Rules } from "../../../engine/rules/rules.ts";
import type { Services } from "../host.ts";

/** A stack with no more free rows than this above it is in danger. */
const DANGER_ROWS = 4;

/** A game as it stands. A screen spreads this and adds its own parts. */
export function gameScene(game: GameView, { settings }: Pick<Services, "settings">): GameScene {
  const { rules, dealt } = game;
  const held = game.hold === null ? undefined : iconOf(rules, game.hold);
  return {
    kind: "game",
    title: rules.name,
    well: drawnWell(game, settings.ghost && rules.ghost),
    level: game.level,
    levelColors: rules.step === "cartridge",
    figures: [figure("Score", game.score), figure("Lines", game.lines)],
    next: game.next.map((kind) => iconOf(rules, kind)),
    hold: rules.hold ? { piece: held, usable: game.canHold } : undefined,
    // Under a bag, every piece comes equally often.
    statistics: settings.statistics && rules.randomizer !== "bag"
      ? PIECE_KINDS.map((kind) => ({ piece: iconOf(rules, kind), count: dealt[kind] }))
      : undefined,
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

/** The parts of a status line that there are, in a row. */
export function statusOf(...parts: readonly (string | undefined)[]): string | undefined {
  return parts.filter(Boolean).join(" · ") || undefined;
}

/** A count with its label. */
export function figure(label: string, count: number): ShownFigure {
  return { label, value: String(count) };
}

/** A piece as it spawns, for a panel. */
export function iconOf(rules: Rules, kind: PieceKind): Squares {
  const shape = spawnShapeOf(rules, kind);
  return squaresOf({ shape, x: -shape.left, y: -shape.top });
}

/** The squares that a piece covers. */
export function squaresOf(piece: Piece): Squares {
  return { kind: piece.shape.kind, cells: cellsOf(piece) };
}

function drawnWell({ board, phase }: GameView, withGhost: boolean): Well {
  const isInDanger = board.height - board.rows.length <= DANGER_ROWS;
  if (phase.kind !== "falling") return { board, isInDanger };
  const ghost = withGhost ? squaresOf(dropped(board, phase.piece)) : undefined;
  return { board, isInDanger, ghost, piece: squaresOf(phase.piece) };
}
