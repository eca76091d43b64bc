import { type BenchPlan, differenceOf, type PlannedAgent, shardName } from "./plan.ts";
import type { Header } from "./result_file/format.ts";
import { seatsOf } from "./result_table.ts";
import type { ResultEntry } from "./results.ts";

/**
 * For each agent of one plan, its place in another, or -1. It must have the same name and code, and
 * be loadable in both or in neither.
 */
export function placesIn(plan: BenchPlan, agents: readonly PlannedAgent[]): number[] {
  return agents.map(({ name, fingerprint, error }) =>
    plan.agents.findIndex((other) =>
      other.name === name && other.fingerprint === fingerprint && !other.error === !error
    )
  );
}

/** Why an agent's stored games do not go with those of its namesake. */
export function otherVersion(stored: PlannedAgent, other: PlannedAgent): string {
  // After the dot comes the revision of our code that plays the agent's weights.
  const [one, two] = [stored, other].map(({ fingerprint }) => fingerprint.split("."));
  const isOurChange = one[0] === two[0] && one[1] !== two[1];
  const cause = isOurChange ? ", which another release of Stackwell played differently" : "";
  return `another version of the agent ${stored.name}${cause}`;
}

/** The entry with its agents in new places. */
export function renumbered(entry: ResultEntry, places: readonly number[]): ResultEntry {
  const agent = places[entry.agent];
  if (entry.end === "slow" || entry.opponent === undefined) {
    return agent === entry.agent ? entry : { ...entry, agent };
  }
  return { ...entry, agent, opponent: { ...entry.opponent, agent: places[entry.opponent.agent] } };
}

/**
 * What a resumed run keeps of a stored one. It may have more games and more agents, and keeps every
 * game but the failed ones, whose cause may have been mended. So an agent that has finished no game
 * may change or leave. One of a class may be handed in anew, and then loses its games. Any other
 * must be there as it was.
 */
export class Resumption {
  /** Whether the file differs from the run that goes on, and must be written anew. */
  isOutdated: boolean;
  /** The names of the agents of a class that have changed, and play their games again. */
  readonly replaced = new Set<string>();
  readonly #places: readonly number[];

  constructor(
    private readonly stored: Header,
    private readonly wanted: Header,
    private readonly refuse: (difference: string) => never,
  ) {
    const [was, is] = [stored.plan, wanted.plan];
    const [shard, wantedShard] = [stored.shard, wanted.shard].map(shardName);
    const difference = differenceOf({ ...was, games: Math.max(was.games, is.games) }, is);
    if (difference !== undefined) refuse(difference);
    if (shard !== wantedShard) refuse(`shard ${shard}, not ${wantedShard}`);
    this.#places = placesIn(is, was.agents);
    this.isOutdated = was.games !== is.games || was.budget !== is.budget ||
      was.agents.length !== is.agents.length ||
      this.#places.some((place, index) => place !== index);
  }

  /** A stored entry as the resumed run has it, unless it is to be played again. */
  admit(entry: ResultEntry): ResultEntry | undefined {
    if (entry.end === "slow" || seatsOf(entry).some(({ end }) => end === "failed")) {
      this.isOutdated = true;
      return undefined;
    }
    const changed = seatsOf(entry).filter(({ agent }) => this.#places[agent] < 0);
    for (const { agent } of changed) this.#replace(this.stored.plan.agents[agent]);
    return changed.length > 0 ? undefined : renumbered(entry, this.#places);
  }

  #replace(stored: PlannedAgent): void {
    const { name, folder, fingerprint } = stored;
    const heir = this.wanted.plan.agents.find((other) => other.name === name);
    if (heir === undefined) return this.refuse(`the agent ${name}, which this one lacks`);
    // Where unchanged code no longer loads, this machine is at fault, which must not cost the games.
    if (heir.error !== undefined && heir.fingerprint === fingerprint) {
      this.refuse(`the agent ${name}, unchanged but now left out: ${heir.error}`);
    }
    if (folder === undefined || heir.folder !== folder) {
      this.refuse(otherVersion(stored, heir));
    }
    if (heir.error === undefined) this.replaced.add(name);
  }
}
