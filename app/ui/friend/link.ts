import type { Buttons } from "../../../engine/buttons.ts";
import type { MatchSetup } from "../../../engine/setup.ts";
import type { Handling } from "../../player/settings.ts";

/** The seconds for which a friend who has fallen silent is waited for. */
export const REJOIN_SECONDS = 30;

/** What the host has chosen to play. */
export interface Terms {
  readonly setup: Pick<MatchSetup, "rules" | "mode" | "level" | "race">;
  /** The wins that decide a match. */
  readonly firstTo: number;
}

/** One side's buttons for its next few frames. */
export interface Frames {
  readonly type: "frames";
  readonly buttons: readonly Buttons[];
  /** A checksum of them, and of the sender's own well after them. */
  readonly check: string;
  /** By how many frames the sender is ahead of the buttons that it has received. */
  readonly lead: number;
}

/** Why one side ends a meeting. It is a word and no text, so that no path or error is given away. */
export const PARTINGS = ["left", "agentFailed", "wellsDiffer", "outOfTurn"] as const;
export type Parting = (typeof PARTINGS)[number];

/** What the two sides tell each other. */
export type Message =
  | Terms & { readonly type: "terms" }
  | { readonly type: "hello"; readonly name: string; readonly isAgent: boolean }
  /** A duel begins once both have sent this. The host's has the pieces. */
  | {
    readonly type: "ready";
    readonly handling?: Handling;
    readonly pieces?: { readonly seed: number; readonly game: number };
  }
  | Frames
  | { readonly type: "pause"; readonly isPaused: boolean }
  /** A checksum of the whole replay. Nobody has won until both have sent the same. */
  | { readonly type: "result"; readonly check: string }
  /** `frames` is how much of a running duel both are to keep. */
  | { readonly type: "bye"; readonly why: Parting; readonly frames: number };

/** The way to another computer. Messages arrive checked, once and in order, even across a cut. */
export interface Link {
  send(message: Message): void;
  /** Hands over every message from the first. `onFailure` is called if the link ends by itself. */
  listen(onMessage: (message: Message) => void, onFailure: (why: string) => void): void;
  /** The milliseconds since anything was heard from the other side. */
  readonly silence: number;
  /** The milliseconds of a round trip, once they have been measured. */
  readonly roundTrip: number | undefined;
  /** Settles once what was sent has left, or has had its time to. */
  close(): Promise<void>;
}

/** An open port, at which one friend at a time can join. */
export interface Room {
  /** The links by which to join, the likeliest first. */
  readonly links: readonly string[];
  /** The first link as a QR code: its rows, with true for dark. */
  readonly qr: readonly (readonly boolean[])[];
  readonly port: number;
  /** Whether other computers can reach the port. */
  readonly isPublic: boolean;
  /** Nobody is let in until this is set. */
  onGuest?: (link: Link) => void;
  close(): Promise<void>;
}

/** How a front end reaches other computers. Both ways reject with an `InputError` or a `Failure`. */
export interface Friends {
  /** A page cannot host. */
  host?(): Promise<Room>;
  join(address: string): Promise<Link>;
  /** Set on a page that a friend has served: the only address that it can join. */
  readonly address?: string;
}
