import { Tally } from "../figures/tally.ts";
import type { Match } from "../match.ts";
import { playback, type Replay } from "./replay.ts";

/** Frames from one kept position to the next: the most that a seek has to play. */
const SNAPSHOT_GAP = 600;

interface Moment {
  readonly match: Match;
  readonly tally: Tally;
}

/** A replay that can be entered at any frame. Making one plays the game through once. */
export class Timeline {
  /** The length of the replay. */
  readonly frames: number;
  readonly #snapshots: Moment[] = [];

  constructor(readonly replay: Replay) {
    const match = playback(replay);
    const now = { match, tally: new Tally(match.game) };
    do if (match.frame % SNAPSHOT_GAP === 0) this.#snapshots.push(copyOf(now)); while (
      step(now)
    );
    this.frames = match.frame;
  }

  /** The match after `frame` frames, set to play on. A frame outside it gives the nearer end. */
  at(frame: number): Match {
    return this.momentAt(frame).match;
  }

  /** That match with its figures. */
  momentAt(frame: number): Moment {
    const target = Math.min(Math.max(Math.floor(frame), 0), this.frames);
    const moment = copyOf(this.#snapshots[Math.floor(target / SNAPSHOT_GAP)]);
    while (moment.match.frame < target) step(moment);
    return moment;
  }
}

function copyOf({ match, tally }: Moment): Moment {
  return { match: match.clone(), tally: tally.clone() };
}

function step({ match, tally }: Moment): boolean {
  if (!match.step()) return false;
  tally.follow(match);
  return true;
}
