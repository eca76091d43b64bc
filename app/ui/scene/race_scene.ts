// What a race shows in the two wells' scene, where a duel has its garbage.
import { counted } from "../../../engine/counted.ts";
import { tetrisRate } from "../../../engine/figures/cartridge.ts";
import { isNintendo } from "../../../engine/figures/figure.ts";
import { piecesPerSecond } from "../../../engine/figures/speed.ts";
import type { GameView } from "../../../engine/game.ts";
import { amountOf, modeRulesOf } from "../../../engine/modes/registry.ts";
import { clearPoints } from "../../../engine/rules/rules.ts";
import type { Overlay, SceneSide, ShownFigure } from "../../../render/scene.ts";
import { timeText } from "../../player/clock_time.ts";
import { timeLead } from "../../player/splits.ts";
import { YOU } from "../seats/person.ts";
import { mainFigures, NO_VALUE, rateText, shareText } from "./figures.ts";
import { figure, statusOf } from "./game_scene.ts";
import type { MatchView } from "./match_view.ts";
import { gapAt, SHOWN_SPLITS, splitText } from "./splits.ts";

const TETRIS = 4;

/** By how much one seat is ahead. */
interface Lead {
  /** Undefined while the two are level. */
  readonly seat: number | undefined;
  /** As a figure shows it, and as a sentence does. */
  readonly amount: string;
  readonly words: string;
  /** Under Nintendo's scoring: the tetrises that would make up for it, at the chaser's level. */
  readonly tetrises?: string;
}

/** A seat's figures with its lead, and a word on its well once its game has ended. */
export function raceSide(view: MatchView, seat: number): Pick<SceneSide, "figures" | "callout"> {
  const { game, isOver } = view.match.seats[seat];
  const figures = [
    ...mainFigures(game),
    ...modeRulesOf(game.mode).levelRises ? [figure("Level", game.level)] : [],
    ...leadFigures(leadOf(view), seat),
  ];
  if (!isOver) return { figures };
  const text = game.goal ? "Finished" : game.phase.kind === "over" ? "Topped out" : "Stopped";
  return { figures, callout: { text, weight: game.goal ? 2 : 0 } };
}

/** The race in a line: its goal, then who is ahead and the latest split, or what a survivor needs. */
export function raceStatus(view: MatchView, names: readonly string[]): string | undefined {
  const { seats, winner, frame, game: { mode } } = view.match;
  if (winner !== undefined) return undefined;
  if (frame === 0) return modeRulesOf(mode).summary(amountOf(mode)).replace(/\.$/, "");
  const survivor = 1 - seats.findIndex(({ isOver }) => isOver);
  const need = survivor in seats && needOf(seats[survivor].game, seats[1 - survivor].game);
  if (need) return `${says(names[survivor], "need", "needs")} ${need} to win`;
  const lead = leadOf(view);
  const ahead = lead?.seat === undefined ? undefined : leadText(lead, names[lead.seat]);
  return statusOf(ahead, latestSplit(view));
}

/** Both sides' results, last splits and figures. */
export function raceComparison({ match, splits }: MatchView): Overlay["comparison"] {
  const row = (label: string, of: (game: GameView, seat: number) => string | number) => ({
    label,
    values: match.seats.map(({ game }, seat) => String(of(game, seat))),
  });
  const [{ isByTime, unit, goal }] = splits;
  const marks = splits[0].marks(SHOWN_SPLITS, Math.min(...splits.map(({ count }) => count)))
    .filter((count) => count !== goal && splits.some((own) => own.count >= count));
  return [
    isByTime ? row("Time", finishingTime) : row("Score", ({ score }) => score),
    ...marks.map((count) =>
      row(`at ${counted(count, unit)}`, (_, seat) => splitText(splits[seat], count))
    ),
    row("Lines", ({ lines }) => lines),
    isNintendo(match.game) && !isByTime
      ? row(tetrisRate.label, (game) => shareText(tetrisRate.value(game, undefined)))
      : row(piecesPerSecond.label, (game) => rateText(piecesPerSecond.value(game, undefined))),
  ];
}

/** Undefined in a race for time that somebody has dropped out of. */
function leadOf({ match: { seats }, splits }: MatchView): Lead | undefined {
  const games = seats.map(({ game }) => game);
  const aheadBy = (gap: number): number | undefined => gap === 0 ? undefined : gap > 0 ? 0 : 1;
  if (splits[0].isByTime) {
    if (seats.some(({ isOver, game }) => isOver && !game.goal)) return undefined;
    const { clock, rules } = games[splits[0].count < splits[1].count ? 0 : 1];
    const seconds = timeLead(splits[0], splits[1], clock / rules.framesPerSecond);
    const amount = `${Math.abs(seconds).toFixed(1)} s`;
    return { seat: aheadBy(seconds), amount, words: amount };
  }
  const gap = games[0].score - games[1].score;
  const [points, chaser] = [Math.abs(gap), games[gap < 0 ? 0 : 1]];
  const [words, tetrises] = [pointsText(points, chaser), inTetrises(points, chaser)];
  return { seat: aheadBy(gap), amount: String(points), words, tetrises };
}

function inTetrises(points: number, chaser: GameView): string | undefined {
  const worth = clearPoints(chaser.rules, TETRIS, chaser.level);
  return isNintendo(chaser) && worth > 0 ? (points / worth).toFixed(2) : undefined;
}

function leadFigures(lead: Lead | undefined, seat: number): ShownFigure[] {
  if (lead === undefined) return [{ label: "Ahead", value: NO_VALUE }];
  const isBehind = lead.seat === 1 - seat;
  const mood = isBehind ? "bad" : lead.seat === seat ? "good" : undefined;
  const gap: ShownFigure = { label: isBehind ? "Behind" : "Ahead", value: lead.amount, mood };
  if (lead.tetrises === undefined) return [gap];
  const value = `${isBehind ? "-" : "+"}${lead.tetrises}`;
  return [gap, { label: "Tetrises", value, mood, help: "the lead in tetrises" }];
}

function leadText({ words }: Lead, name: string): string {
  return `${says(name, "are", "is")} ahead by ${words}`;
}

/** What a survivor lacks to pass a game that has ended, if anything. A finish cannot be passed. */
function needOf(survivor: GameView, ended: GameView): string | undefined {
  const { ranking, goal } = modeRulesOf(survivor.mode);
  if (ranking === "time") {
    const count = survivor.remaining! - ended.remaining! + 1;
    return ended.goal || count <= 0 ? undefined : counted(count, goal!.unit.slice(0, -1));
  }
  const points = ended.score - survivor.score + 1;
  return points > 0 ? pointsText(points, survivor) : undefined;
}

function pointsText(points: number, chaser: GameView): string {
  const [text, tetrises] = [counted(points, "point"), inTetrises(points, chaser)];
  return Number(tetrises) > 0 ? `${text} (${tetrises} tetrises)` : text;
}

/** The own seat's last split, with its gap once the other seat has reached it too. */
function latestSplit({ splits, ownSeat }: MatchView): string | undefined {
  const [own, other] = [splits[ownSeat], splits[1 - ownSeat]];
  const [count] = own.marks(1);
  if (own.count < count) return undefined;
  const gap = gapAt(count, own, other);
  return `${counted(count, own.unit)}: ${splitText(own, count)}${gap ? ` ${gap.text}` : ""}`;
}

function finishingTime({ goal, clock, rules }: GameView): string {
  return goal ? timeText(clock / rules.framesPerSecond, 2) : NO_VALUE;
}

function says(name: string, ofYou: string, ofOthers: string): string {
  return `${name} ${name === YOU ? ofYou : ofOthers}`;
}
