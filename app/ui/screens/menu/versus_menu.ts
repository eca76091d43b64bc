import { DEFAULT_LIMITS } from "../../../../agents/agent.ts";
import { defaultAgentFor } from "../../../../agents/built_in.ts";
import { VERSUS } from "../../../../engine/modes/versus.ts";
import { modern } from "../../../../engine/rules/builtin.ts";
import { type FrameRules, hasAttack } from "../../../../engine/rules/rules.ts";
import type { Context, Screen } from "../../screen.ts";
import {
  beatenRungs,
  LADDER,
  type Rung,
  type RungRecord,
  rungRecords,
} from "../../../player/ladder.ts";
import { agentPlayer } from "../../seats/agent.ts";
import { PERSON, TWO_PEOPLE } from "../../seats/person.ts";
import { type DuelPlan, limitsAt, planFor, PPS } from "../../versus/plan.ts";
import { agentsFor } from "../../versus/take_over.ts";
import { friendItems } from "./friend_items.ts";
import { chooser } from "../list_items.ts";
import { ListScreen } from "../list_screen.ts";
import { playableRules } from "../new_game.ts";

const PACES = [0.3, 0.5, 0.75, 1, 1.25, 1.5, 2, 2.5, 3, 4, PPS.max];
const SERIES = [1, 2, 3, 5, 7, 10];

/** Picks who plays whom. */
export function versusMenu(context: Context): Screen {
  const chosen = playableRules(context);
  const rules = hasAttack(chosen) ? chosen : modern;
  const agents = agentsFor(rules);
  let [left, right] = [defaultAgentFor(rules), defaultAgentFor(rules)];
  let pps: number = PPS.againstPerson;
  let firstTo = 1;
  let next = 0;

  const play = (players: DuelPlan["players"]): void => start(context, rules, { players, firstTo });
  const watched = (agent: string) => agentPlayer({ agent, pps, limits: DEFAULT_LIMITS });
  return new ListScreen(context, () => ({
    title: rules.name === modern.name ? "Versus" : `Versus: ${rules.name}`,
    items: [
      {
        id: "next rung",
        label: `Play ${LADDER[next].name}`,
        detail: `rung ${next + 1} of the ladder`,
        help: habitsOf(LADDER[next]),
        open: () => start(context, modern, planFor(next, firstTo)),
      },
      {
        label: "Ladder",
        help: `${LADDER.length} opponents, each harder than the last.`,
        open: () => context.open(ladderMenu(context, firstTo)),
      },
      {
        label: "Play an agent",
        help: `You against ${right}.`,
        open: () => play([PERSON, agentPlayer({ agent: right, pps, limits: limitsAt(pps) })]),
      },
      {
        label: "Two people",
        help: context.frontend.lacksKeys
          ? "With a gamepad each, or one against the screen."
          : "At one keyboard: W A S D against the arrows.",
        open: () => play(TWO_PEOPLE),
      },
      ...friendItems(context, { setup: { rules, mode: VERSUS }, firstTo }),
      {
        label: "Watch two agents",
        help: `${left} against ${right}.`,
        open: () => play([watched(left), watched(right)]),
      },
      { choice: chooser("Opponent", agents, right, { set: (name) => void (right = name) }) },
      {
        choice: chooser("PPS", PACES, pps, { set: (pace) => void (pps = pace) }),
        help: "The most pieces per second that an agent plays. The ladder has its own pace.",
      },
      {
        choice: chooser("Left agent", agents, left, { set: (name) => void (left = name) }),
        help: "It has the left well when you watch two agents.",
      },
      {
        choice: chooser("First to", SERIES, firstTo, { set: (wins) => void (firstTo = wins) }),
        help: "The wins that decide a match.",
      },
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
      open: () => start(context, modern, planFor(rung, firstTo)),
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

function habitsOf({ effort, oversight, misdrop }: Rung): string {
  const plans = effort === 0 ? "It does not plan ahead" : "It plans ahead";
  if (oversight + misdrop === 0) return `${plans}, and makes no slips.`;
  const [overlooked, misdropped] = [oversight, misdrop].map((share) => Math.round(100 * share));
  return `${plans}, overlooks ${overlooked}% of the moves, and misdrops ${misdropped}% of its pieces.`;
}

function start(context: Context, rules: FrameRules, plan: DuelPlan): void {
  context.open(context.screens.duel({ rules, seed: context.newSeed() }, plan));
}
