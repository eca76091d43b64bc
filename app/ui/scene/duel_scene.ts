import { ratio } from "../../../engine/figures/figure.ts";
import { attackPerMinute, piecesPerSecond } from "../../../engine/figures/speed.ts";
import type { GameView } from "../../../engine/game.ts";
import type { Match } from "../../../engine/match.ts";
import type { Winner } from "../../../engine/versus/duel.ts";
import type { DuelScene, Overlay } from "../../../render/scene.ts";
import type { Services } from "../host.ts";
import { YOU } from "../seats/person.ts";
import { EXPLANATIONS, rateText } from "./figures.ts";
import { figure } from "./game_scene.ts";
import type { MatchView } from "./match_view.ts";

/** The figures that a result compares. */
const COMPARED: Readonly<Record<string, (game: GameView) => string | number>> = {
  "Pieces": ({ placed }) => placed,
  [piecesPerSecond.label]: (game) => rateText(piecesPerSecond.value(game, undefined)),
  "Lines": ({ lines }) => lines,
  "Attack": ({ attack }) => attack,
  [attackPerMinute.label]: (game) => rateText(attackPerMinute.value(game, undefined)),
  "Attack per piece": ({ attack, placed }) => rateText(ratio(attack, placed)),
};

/** A duel as it stands. A screen spreads this and adds its own parts. */
export function duelScene(view: MatchView, context: Pick<Services, "settings">): DuelScene {
  const names = namesOf(view.match);
  const sides = view.match.seats.map(({ game, incoming }, seat) => {
    const { well, next, hold, callout } = view.scene(context, seat);
    const figures = [
      figure("Pending", game.pending),
      figure("Attack", game.attack),
      {
        label: "PPS",
        help: EXPLANATIONS.PPS,
        value: rateText(piecesPerSecond.value(game, undefined)),
      },
    ];
    return {
      name: names[seat],
      well,
      next,
      hold,
      callout,
      pending: game.pending,
      incoming,
      figures,
    };
  });
  return { kind: "duel", title: names.join(" v "), sides };
}

/** Both sides' figures, for a result. */
export function comparisonOf({ seats }: Match): Overlay["comparison"] {
  return Object.entries(COMPARED).map(([label, of]) => ({
    label,
    values: seats.map(({ game }) => String(of(game))),
  }));
}

/** Who has won, in a few words. */
export function victoryText(match: Match, winner: Winner): string {
  if (winner === "draw") return "Draw";
  const name = namesOf(match)[winner];
  return name === YOU ? "You win" : `${name} wins`;
}

/** The players' names. Equal ones, and missing ones, are told apart by a letter. */
export function namesOf({ players = ["Player", "Player"] }: Match): readonly string[] {
  return players[0] === players[1] ? players.map((name, seat) => `${name} ${"AB"[seat]}`) : players;
}
