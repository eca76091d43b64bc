import { InputError, quote } from "../../engine/errors.ts";
import { formatMode, modeRulesOf, parseMode } from "../../engine/modes/registry.ts";
import { hasFrames } from "../../engine/rules/rules.ts";
import { defineCommand } from "../cli/command.ts";
import { integer, text, toggle, withDefault } from "../cli/options.ts";
import { print } from "../cli/output.ts";
import { findRules } from "../formats/find_rules.ts";
import { scoreListOf } from "../player/scores/score_list.ts";
import { type ScoreList, TOP_PLACES } from "../player/store.ts";
import { LocalStore } from "../store/local_store.ts";
import { scoresJson, scoresText } from "../store/scores_report.ts";

const MOST_PLACES = 10_000;

export default defineCommand({
  options: {
    rules: text("--rules <name|file>", "only the lists of this rule set (default: all)"),
    mode: text("--mode <name[:n]>", "only the lists of this mode (default: all)"),
    top: withDefault(
      integer("--top <n>", "places to show on each list", { min: 1, max: MOST_PLACES }),
      TOP_PLACES,
    ),
    json: toggle("--json", "print JSON"),
  },
  examples: ["scores", "scores --rules nes --json", "scores --mode sprint"],

  async run({ rules, mode, top, json }): Promise<void> {
    const store = new LocalStore();
    const wanted = mode && rankedMode(mode);
    const lists = (await listsUnder(rules, await store.scoreLists()))
      .filter((list) => wanted === undefined || list.mode === wanted);
    const rankings = await Promise.all(
      lists.map(async (list) => ({ list, scores: await store.topScores(list, top) })),
    );
    print(json ? scoresJson(rankings) : scoresText(rankings));
  },
});

function rankedMode(text: string): string {
  const mode = parseMode(text);
  if (modeRulesOf(mode).ranking !== "none") return formatMode(mode);
  throw new InputError(`the mode ${mode.name} has no scores: its games are not ranked`);
}

/** A name selects every list of that name, and a rule file only the lists of exactly its rules. */
async function listsUnder(wanted: string | undefined, lists: ScoreList[]): Promise<ScoreList[]> {
  if (wanted === undefined) return lists;
  const named = lists.filter(({ rules }) => rules.toLowerCase() === wanted.trim().toLowerCase());
  if (named.length > 0) return named;
  const { rules } = await findRules(wanted);
  if (!hasFrames(rules)) {
    throw new InputError(`the rules ${quote(wanted)} have no scores: only agents play them`);
  }
  const own = scoreListOf(rules);
  return lists.filter((list) => list.rules === own.rules && list.changes === own.changes);
}
