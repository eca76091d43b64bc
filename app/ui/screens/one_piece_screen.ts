import type { ButtonEvent } from "../../../render/frontend.ts";
import type { View } from "../../../render/scene.ts";
import type { RecordedMove } from "../../player/move_record.ts";
import type { Pad } from "../input/key_map.ts";
import type { Screen, Tick } from "../screen.ts";
import type { OnePiece } from "../seats/one_piece.ts";

/** A screen on which single pieces are placed and judged. */
export abstract class OnePieceScreen implements Screen {
  /** The piece in play, if there is one. */
  protected abstract readonly piece: OnePiece | undefined;

  abstract view(): View;

  /** Called once each time that a piece has locked. */
  protected abstract judge(move: RecordedMove): void;

  get pace(): number {
    return this.piece?.pace ?? 0;
  }

  get eager(): boolean {
    return this.piece?.eager ?? false;
  }

  get pads(): Pad[] {
    return this.piece?.pads ?? [];
  }

  press(event: ButtonEvent): void {
    this.piece?.press(event);
  }

  interrupt(): void {
    this.piece?.interrupt();
  }

  tick(): Tick {
    const piece = this.piece!;
    const tick = piece.tick();
    if (piece.move) this.judge(piece.move);
    return tick;
  }
}
