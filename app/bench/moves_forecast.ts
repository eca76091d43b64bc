import { statfsSync } from "node:fs";
import { Failure, orUndefined, printable } from "../../engine/errors.ts";
import { fileSize } from "../../render/report/numbers.ts";
import { infoOf, userPath } from "../formats/read.ts";
import type { RunStatus } from "./progress.ts";

/** What `--moves` leaves free for other programs: this much, or this share of a small disk. */
const RESERVE = { bytes: 250e6, share: 0.05 };

/** The bytes that a file may grow by. Without a limit for a pipe, or a disk that does not say. */
export function roomFor(path: string): number {
  const disk = infoOf(path)?.isFile ? orUndefined(() => statfsSync(userPath(path))) : undefined;
  if (disk === undefined || disk.blocks === 0) return Infinity;
  const reserve = Math.min(RESERVE.bytes, RESERVE.share * disk.blocks * disk.bsize);
  return Math.max(disk.bavail * disk.bsize - reserve, 0);
}

/** Works out how large the file of `--moves` will be, from what the first games have written. */
export class MovesForecast {
  /** The expected size of the whole file, once there is an estimate. */
  bytes: number | undefined;

  constructor(
    private readonly path: string,
    private readonly measure = () => ({ written: infoOf(path)?.size ?? 0, room: roomFor(path) }),
  ) {}

  /** Throws a `Failure` as soon as it is clear that the file will not fit on its disk. */
  revise({ played, total, open }: RunStatus, series: number): void {
    // Agents' games differ in length, so each must have begun one.
    const begun = played + open.length;
    if (begun < series || played >= total) return;
    const { written, room } = this.measure();
    if (written === 0) return;
    this.bytes = written / begun * Math.max(total, begun);
    // A game's length varies by about its mean, so allow for two standard errors.
    const leastToCome = (this.bytes - written) / (1 + 2 / Math.sqrt(begun / series));
    if (leastToCome <= room) return;
    throw new Failure(
      `--moves ${printable(this.path)} would take about ${
        fileSize(this.bytes)
      }, but its disk has ` +
        `room for ${fileSize(written + room)}; give fewer --games, or --max-lines`,
    );
  }
}
