import { type Board, squareAt } from "../../../engine/board.ts";
import { COLORS, paintOf, type Palette } from "../../palette.ts";
import type { Squares, Well } from "../../scene.ts";
import { Animations, wantsStillness } from "./animations.ts";
import { Tiles, type TileStyle } from "./tiles.ts";

/** The rows above the well that its canvas has room for. The style sheet leaves as many. */
const HEADROOM = 2;
const GROUND = "#0a0c16";
const GRID = "#181c2e";
const FADED = 0.4;

/** Paints one well on a canvas, as wide as the board. */
export class WellPainter {
  readonly #context: CanvasRenderingContext2D;
  readonly #animations = new Animations();
  #tiles = new Tiles(1);
  /** The empty well and its stack, which change far less often than the piece. */
  #stack = new OffscreenCanvas(1, 1);
  /** What each square of the stack shows, row by row. */
  #stackSquares: string[] = [];
  /** What the canvas was last painted from. */
  #painted: { board?: Board; looks: readonly unknown[]; rest: string } = { looks: [], rest: "" };

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.#context = canvas.getContext("2d")!;
    canvas.addEventListener("contextrestored", () => this.#tiles = new Tiles(1));
  }

  /**
   * @param width That of the canvas, in the display's pixels.
   * @returns Whether an effect is running, so that the next frame must be painted too.
   */
  paint(well: Well, palette: Palette, width: number): boolean {
    const { board, isFaded, clearing, ghost, marks = [], piece } = well;
    const [context, animations, now] = [this.#context, this.#animations, performance.now()];
    const side = Math.max(Math.round(width / board.width), 1);
    if (side !== this.#tiles.side) this.#tiles = new Tiles(side);
    animations.follow(wantsStillness() ? [] : well.effects, now);

    const looks = [board.width, board.height, isFaded, palette, this.#tiles];
    const rest = JSON.stringify([clearing, ghost, marks, piece, animations.isRunning && now]);
    const isNewLook = looks.some((part, i) => part !== this.#painted.looks[i]);
    const isNewStack = isNewLook || board !== this.#painted.board;
    if (!isNewStack && rest === this.#painted.rest) return animations.isRunning;
    this.#painted = { board, looks, rest };
    if (isNewLook) this.#stackSquares = [];
    if (isNewStack) this.#paintStack(well, palette);

    context.resetTransform();
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    context.drawImage(this.#stack, 0, 0);
    context.setTransform(side, 0, 0, side, 0, HEADROOM * side);
    if (clearing) this.#wipe(board, clearing);
    if (ghost) this.#squares(ghost, palette, "ghost");
    for (const mark of marks) this.#squares(mark, palette, mark.role);
    if (piece) this.#squares(piece, palette, "solid");
    animations.draw(context, board, palette, now);
    const { x, y } = animations.jolt(now);
    const pixels = (squares: number): number => Math.round(squares * side / devicePixelRatio);
    this.canvas.parentElement!.style.translate = `${pixels(x)}px ${pixels(y)}px`;
    return animations.isRunning;
  }

  /** Paints only the squares that have changed, which after most locks are four. */
  #paintStack({ board, isFaded }: Well, palette: Palette): void {
    const { side } = this.#tiles;
    const [width, height] = [board.width * side, (board.height + HEADROOM) * side];
    if (this.#stack.width !== width || this.#stack.height !== height) {
      this.#stack = new OffscreenCanvas(width, height);
      Object.assign(this.canvas, { width, height });
    }
    const context = this.#stack.getContext("2d")!;
    const hair = Math.ceil(side / 40);
    for (let y = -HEADROOM; y < board.height; y++) {
      for (let x = 0; x < board.width; x++) {
        const square = y < board.height - board.rows.length ? "." : squareAt(board, x, y);
        const place = (y + HEADROOM) * board.width + x;
        if (this.#stackSquares[place] === square) continue;
        this.#stackSquares[place] = square;
        const [left, top] = [x * side, (y + HEADROOM) * side];
        context.globalAlpha = 1;
        if (y < 0) context.clearRect(left, top, side, side);
        else {
          const wall = x > 0 ? hair : 0;
          context.fillStyle = GRID;
          context.fillRect(left, top, side, side);
          context.fillStyle = GROUND;
          context.fillRect(left + wall, top + hair, side - wall, side - hair);
        }
        if (square === ".") continue;
        const paint = paintOf(palette, isFaded || square === "#" ? undefined : square);
        context.globalAlpha = isFaded ? FADED : 1;
        context.drawImage(this.#tiles.of(paint), left, top);
      }
    }
  }

  /** Full rows turn white, and part from the middle. */
  #wipe({ width }: Board, { rows, progress }: NonNullable<Well["clearing"]>): void {
    const context = this.#context;
    for (const y of rows) {
      context.fillStyle = COLORS.light[0];
      context.fillRect(0, y, width, 1);
      context.fillStyle = GROUND;
      context.fillRect(width * (1 - progress) / 2, y, width * progress, 1);
    }
  }

  #squares({ kind, cells }: Squares, palette: Palette, style: TileStyle): void {
    const tile = this.#tiles.of(palette[kind], style);
    for (const [x, y] of cells) this.#context.drawImage(tile, x, y, 1, 1);
  }
}
