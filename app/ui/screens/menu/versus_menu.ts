import { VERSUS } from "../../../../engine/modes/versus.ts";
import { modern } from "../../../../engine/rules/builtin.ts";
import { hasAttack } from "../../../../engine/rules/rules.ts";
import type { Context, Screen } from "../../screen.ts";
import {
  beatenRungs,
  LADDER,
  type Rung,
  type RungRecord,
  rungRecords,
} from "../../../player/ladder.ts";
import { planFor } from "../../versus/plan.ts";
import { ListScreen } from "../list_screen.ts";
import { playableRules } from "../new_game.ts";
import { Opponents } from "./opponents.ts";
import { raceMenu } from "./race_menu.ts";

/** Picks who plays whom. */
export function versusMenu(context: Context): Screen {
  const chosen = playableRules(context);
  const rules = hasAttack(chosen) ? chosen : modern;
  const opponents = new Opponents(context);
  let next = 0;

  return new ListScreen(context, () => ({
    title: rules.name === modern.name ? "Versus" : `Versus: ${rules.name}`,
    items: [
      {
        id: "next rung",
        label: `Play ${LADDER[next].name}`,
        detail: `rung ${next + 1} of the ladder`,
        help: habitsOf(LADDER[next]),
        open: () => playRung(context, next, opponents.firstTo),
      },
      {
        label: "Ladder",
        help: `${LADDER.length} opponents, each harder than the last.`,
        open: () => context.open(ladderMenu(context, opponents.firstTo)),
      },
      ...opponents.startItems({ rules, mode: VERSUS }),
      {
        label: "Race",
        help: "The same pieces and no garbage, in any game: against anyone, or your own best.",
        open: () => context.open(raceMenu(context)),
      },
      ...opponents.choiceItems(rules),
    ],
  }), async () => void (next = nextRung(await beatenRungs(context.store))));
}

/** Any rung may be played. The cursor starts on the next one. */
function ladderMenu(context: Context, firstTo: number): Screen {
  let beaten: readonly boolean[] = [];
  let records: readonly RungRecord[] = [];

  async function load(): Promise<void> {
    [beaten, records] = await Promise.all([beatenRungs(context.store), rungRecords(context.store)]);
  }

  return new ListScreen(context, () => ({
    title: "Ladder",
    verb: "play",
    columns: [
      { title: "Opponent", align: "left" },
      { title: "Beaten", align: "left" },
      { title: "Won", align: "right" },
      { title: "Lost", align: "right" },
      { title: "Max PPS", align: "right" },
    ],
    items: LADDER.map(({ name, pps }, rung) => ({
      cells: [name, beaten[rung] ? "yes" : "", ...recordCells(records[rung]), pps.toFixed(2)],
      help: habitsOf(LADDER[rung]),
      mood: beaten[rung] ? "good" as const : undefined,
      isMarked: rung === nextRung(beaten),
      open: () => playRung(context, rung, firstTo),
    })),
  }), load);
}

function recordCells({ wins, losses }: RungRecord = { wins: 0, losses: 0 }): string[] {
  return wins + losses === 0 ? ["", ""] : [String(wins), String(losses)];
}

/** The rung above the highest that has been beaten. */
function nextRung(beaten: readonly boolean[]): number {
  return Math.min(beaten.lastIndexOf(true) + 1, LADDER.length - 1);
}

function habitsOf({ name, effort, oversight, misdrop }: Rung): string {
  const plans = `${name} ${effort === 0 ? "does not plan" : "plans"} ahead`;
  if (oversight + misdrop === 0) return `${plans}, and makes no slips.`;
  const [overlooked, misdropped] = [oversight, misdrop].map((share) => Math.round(100 * share));
  return `${plans}, misses ${overlooked}% of its possible moves, and misdrops ${misdropped}% of its pieces.`;
}

function playRung(context: Context, rung: number, firstTo: number): void {
  context.open(
    context.screens.duel({ rules: modern, seed: context.newSeed() }, planFor(rung, firstTo)),
  );
}
