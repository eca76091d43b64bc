import { DEFAULT_LIMITS } from "../../../../agents/agent.ts";
import { defaultAgentFor } from "../../../../agents/built_in.ts";
import { modern } from "../../../../engine/rules/builtin.ts";
import { type FrameRules, hasAttack } from "../../../../engine/rules/rules.ts";
import type { Context, Screen } from "../../screen.ts";
import { withHandling } from "../../../player/settings.ts";
import { beatenRungs, LADDER, planFor, type Rung } from "../../../player/ladder.ts";
import { type DuelPlan, limitsAt, PPS } from "../../versus/plan.ts";
import { agentsFor } from "../../versus/take_over.ts";
import { type ListItem, ListScreen } from "../list_screen.ts";
import { playableRules } from "../new_game.ts";
import { choiceItem } from "./choice_item.ts";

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

  const starts = (label: string, help: string, players: DuelPlan["players"]): ListItem => ({
    cells: [label],
    help,
    choose: () => start(context, rules, { players, firstTo }),
  });
  return new ListScreen(context, () => ({
    title: `Versus: ${rules.name}`,
    items: [
      {
        cells: ["Ladder"],
        help: `${LADDER.length} opponents, each harder than the last.`,
        choose: () => context.open(ladderMenu(context, firstTo)),
      },
      starts("Play an agent", `You against ${right}.`, [
        "person",
        { agent: right, pps, limits: limitsAt(pps) },
      ]),
      starts("Two people", "At one keyboard: W A S D against the arrows.", ["person", "person"]),
      starts("Watch two agents", `${left} against ${right}.`, [
        { agent: left, pps, limits: DEFAULT_LIMITS },
        { agent: right, pps, limits: DEFAULT_LIMITS },
      ]),
      choiceItem("Opponent", agents, right, { set: (name) => void (right = name) }),
      choiceItem("Pieces a second", PACES, pps, {
        help: "How fast agents play. Those of the ladder have their own pace.",
        set: (pace) => void (pps = pace),
      }),
      choiceItem("Left agent", agents, left, {
        help: "It has the left well when you watch two agents.",
        set: (name) => void (left = name),
      }),
      choiceItem("First to", SERIES, firstTo, {
        help: "The wins that decide a match.",
        set: (wins) => void (firstTo = wins),
      }),
    ],
  }));
}

/** Any rung may be played. The cursor starts above the highest that has been beaten. */
function ladderMenu(context: Context, firstTo: number): Screen {
  let beaten: readonly boolean[] = [];
  return new ListScreen(context, () => ({
    title: "Ladder",
    verb: "play",
    columns: [
      { title: "Opponent", align: "left" },
      { title: "Beaten", align: "left" },
      { title: "Max pieces/s", align: "right" },
    ],
    items: LADDER.map(({ name, pps }, rung) => ({
      cells: [name, beaten[rung] ? "yes" : "", pps.toFixed(2)],
      help: habitsOf(LADDER[rung]),
      marked: rung === Math.min(beaten.lastIndexOf(true) + 1, LADDER.length - 1),
      choose: () => start(context, modern, planFor(rung, firstTo)),
    })),
  })).expect(beatenRungs(context.store).then((rungs) => void (beaten = rungs)));
}

function habitsOf({ effort, oversight, misdrop }: Rung): string {
  const plans = effort === 0 ? "It does not plan ahead" : "It plans ahead";
  if (oversight + misdrop === 0) return `${plans}, and makes no slips.`;
  const [overlooked, misdropped] = [oversight, misdrop].map((share) => Math.round(100 * share));
  return `${plans}, overlooks ${overlooked}% of the moves, and misdrops ${misdropped}% of its pieces.`;
}

function start(context: Context, offered: FrameRules, plan: DuelPlan): void {
  const rules = plan.players.includes("person") ? withHandling(offered, context.settings) : offered;
  context.startOver(context.screens.duel({ rules, seed: context.newSeed() }, plan));
}
