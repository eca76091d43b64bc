// Finds the tactics that a newcomer's stock starts with. Run it again when an agent has changed:
//   deno run --lock=deno.lock -A .ci/starter_tactics.ts
import { builtInAgent, defaultAgentFor } from "../agents/built_in.ts";
import { findTactics, TACTIC_GAMES } from "../app/player/drills/find_tactics.ts";
import { TACTIC_RULES, type TacticRules } from "../app/player/drills/names.ts";
import { FIRST_RATING } from "../app/player/drills/rating.ts";
import { FULL_STOCK, spareTactic, type Tactic } from "../app/player/drills/tactics.ts";
import { reviewEffort } from "../app/ui/coach/reviewer.ts";
import { RULE_SETS } from "../engine/rules/builtin.ts";

const FILE = new URL("../app/player/drills/starter_tactics.json", import.meta.url);
const SEED = 1;
/** Many more are found than are kept, so that the rare themes get their share. */
const FINDS = 80;
/** Beginners soon leave their first rating, so each find is for another strength. */
const STRENGTHS = [0, 100, 200, 300].map((more) => FIRST_RATING + more);

async function startersOf(name: TacticRules): Promise<Tactic[]> {
  const agent = defaultAgentFor(RULE_SETS[name]);
  const usual = await builtInAgent(agent, { effort: reviewEffort(RULE_SETS[name]) });
  const deep = await builtInAgent(agent, { effort: TACTIC_GAMES[name].effort });
  const stock = new Set<Tactic>();
  const finder = findTactics(
    name,
    { usual, deep },
    SEED,
    () => STRENGTHS[stock.size % STRENGTHS.length],
  );
  while (stock.size < FINDS) stock.add((await finder.next()).value);
  while (stock.size > FULL_STOCK) stock.delete(spareTactic([...stock], FIRST_RATING));
  return [...stock];
}

const lines: string[] = [];
for (const name of TACTIC_RULES) {
  for (const tactic of await startersOf(name)) lines.push(JSON.stringify(tactic));
}
Deno.writeTextFileSync(FILE, `[\n${lines.join(",\n")}\n]\n`);
