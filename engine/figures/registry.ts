import { burn, drought, longestDrought, tetrisRate, transition } from "./cartridge.ts";
import type { Figure } from "./figure.ts";
import { finesseFaults } from "./finesse.ts";
import { pace } from "./pace.ts";
import { attackPerMinute, keysPerPiece, piecesPerSecond, seconds } from "./speed.ts";
import { tapRate } from "./tap_rate.ts";

/** Every figure, by its name in JSON, in the order in which screens show them. */
export const FIGURES: Readonly<Record<string, Figure>> = {
  seconds,
  pps: piecesPerSecond,
  keysPerPiece,
  finesseFaults,
  apm: attackPerMinute,
  tetrisRate,
  burn,
  drought,
  longestDrought,
  transition,
  pace,
  tapRate,
};
