import { ratio } from "../../../engine/figures/figure.ts";
import { attackPerMinute, piecesPerSecond } from "../../../engine/figures/speed.ts";
import type { GameView } from "../../../engine/game.ts";
import type { Match, Seat } from "../../../engine/match.ts";
import type { Winner } from "../../../engine/modes/versus.ts";
import type { MatchSetup } from "../../../engine/setup.ts";
import type { DuelScene, Overlay, SceneSide } from "../../../render/scene.ts";
import type { Services } from "../host.ts";
import { YOU } from "../seats/person.ts";
import { EXPLANATIONS, rateText } from "./figures.ts";
import { figure } from "./game_scene.ts";
import type { MatchView } from "./match_view.ts";
import { raceComparison, raceSide, raceStatus } from "./race_scene.ts";

/** The figures that a result compares. */
const COMPARED: Readonly<Record<string, (game: GameView) => string | number>> = {
  "Pieces": ({ placed }) => placed,
  [piecesPerSecond.label]: (game) => rateText(piecesPerSecond.value(game, undefined)),
  "Lines": ({ lines }) => lines,
  "Attack": ({ attack }) => attack,
  [attackPerMinute.label]: (game) => rateText(attackPerMinute.value(game, undefined)),
  "Attack per piece": ({ attack, placed }) => rateText(ratio(attack, placed)),
};

/** A duel or a race as it stands. A screen spreads this and adds its own parts. */
export function duelScene(view: MatchView, context: Pick<Services, "settings">): DuelScene {
  const { match, match: { setup: { race } } } = view;
  const names = playerNames(match);
  const sides = match.seats.map((_, seat): SceneSide => {
    const { well, next, hold, callout, level, levelColors } = view.scene(context, seat);
    const parts = race ? raceSide(view, seat) : garbageSide(match.seats[seat]);
    return { name: names[seat], well, next, hold, callout, level, levelColors, ...parts };
  });
  const status = race ? raceStatus(view, names) : undefined;
  return { kind: "duel", title: names.join(" v "), sides, status };
}

function garbageSide(
  { game, incoming }: Seat,
): Pick<SceneSide, "figures" | "pending" | "incoming"> {
  const pps = rateText(piecesPerSecond.value(game, undefined));
  const figures = [
    figure("Pending", game.pending),
    figure("Attack", game.attack),
    { label: "PPS", help: EXPLANATIONS.PPS, value: pps },
  ];
  return { figures, pending: game.pending, incoming };
}

/** Both sides' figures, for a result. */
export function comparisonOf(view: MatchView): Overlay["comparison"] {
  const { setup, seats } = view.match;
  if (setup.race) return raceComparison(view);
  return Object.entries(COMPARED).map(([label, of]) => ({
    label,
    values: seats.map(({ game }) => String(of(game))),
  }));
}

/** What players call one game of two wells. */
export function contestOf({ race }: Pick<MatchSetup, "race">): "duel" | "race" {
  return race ? "race" : "duel";
}

/** Who has won, in a few words. */
export function victoryText(match: Match, winner: Winner): string {
  if (winner === "draw") return "Draw";
  const name = playerNames(match)[winner];
  return name === YOU ? "You win" : `${name} wins`;
}

/** The players' names. Equal ones, and missing ones, are told apart by a letter. */
export function playerNames({ players = ["Player", "Player"] }: Match): readonly string[] {
  return players[0] === players[1] ? players.map((name, seat) => `${name} ${"AB"[seat]}`) : players;
}
