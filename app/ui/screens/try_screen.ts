import type { Placement } from "../../../engine/placement.ts";
import type { GameScene } from "../../../render/scene.ts";
import type { RecordedMove } from "../../player/move_record.ts";
import { commonOffers } from "../common_offers.ts";
import { bound, type Offer, when } from "../offer.ts";
import type { Context } from "../screen.ts";
import { OnePiece, type PlayablePosition } from "../seats/one_piece.ts";
import { OnePieceScreen } from "./one_piece_screen.ts";

/** One piece to place, and what to do with its placement. */
export interface Try {
  readonly title: string;
  readonly position: PlayablePosition;
  /** Called once, when the piece has locked. The screen closes when this has settled. */
  judge(placement: Placement): Promise<string | void>;
}

/** A person plays one piece of a position, at its real speed. */
export class TryScreen extends OnePieceScreen {
  protected readonly piece: OnePiece;

  constructor(private readonly context: Context, private readonly attempt: Try) {
    super();
    this.piece = new OnePiece(context, attempt.position, "real");
  }

  protected judge({ played }: RecordedMove): void {
    const { context, attempt } = this;
    context.notify(attempt.judge(played).finally(() => context.top === this && context.back()));
  }

  offers(): Offer[] {
    const startOver = bound("restart", "start over", () => this.piece.startOver());
    return [...when(!this.piece.move, startOver), ...commonOffers(this.context)];
  }

  view(): GameScene {
    const { move, isWaiting } = this.piece;
    const waiting = isWaiting ? "The piece waits until you move it." : undefined;
    const status = move ? "The coach is grading it." : waiting;
    return { ...this.piece.scene(), title: this.attempt.title, status };
  }
}
