import type { Position } from "../../engine/position.ts";
import type { Replay } from "../../engine/replay/replay.ts";
import type { MoveRecord } from "../player/move_record.ts";

/** As much of a position as a link holds. */
export type SharedPosition = Pick<Position, "rules" | "level" | "board" | "queue" | "hold">;

/** A position from outside. Its board is any text that `BoardFormats` reads, and not yet checked. */
export interface GivenPosition {
  readonly board: string;
  /** The name of a built-in rule set. */
  readonly rules?: string;
  readonly level?: number;
}

/** What has come in a link or a file. */
export type Shared =
  | { readonly replay: Replay }
  | { readonly recording: MoveRecord }
  | { readonly position: GivenPosition };

/** How a page passes games on. Its promises reject with an `InputError` that says why not. */
export interface Sharing {
  /** Whether its links lead to this computer, and so are of no use on another. */
  readonly isLocal: boolean;
  replayLink(replay: Replay): Promise<string>;
  positionLink(position: SharedPosition): Promise<string>;
  saveFile(replay: Replay): Promise<void>;
  /** Has the player pick a replay or a console's recording. Resolves to nothing if they cancel. */
  pickFile(): Promise<Shared | undefined>;
}
