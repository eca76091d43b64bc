import { InputError, printable } from "../../engine/errors.ts";
import { whole, wholeCount } from "../../render/report/numbers.ts";
import { gamesDue, trimHopeless } from "./dropping_out.ts";
import { checkSize } from "./make_plan.ts";
import { type BenchPlan, differenceOf, gamesIn, shardName, WHOLE } from "./plan.ts";
import type { Header } from "./result_file/format.ts";
import { ResultReader } from "./result_file/read.ts";
import { type ResultTable, seatsOf } from "./result_table.ts";
import { type BenchRun, Results } from "./results.ts";
import { otherVersion, placesIn, renumbered } from "./resumption.ts";
import { seriesName, seriesOf } from "./series.ts";

const MOST_NAMED = 10;

/** A file that has been read. */
interface Part extends Header {
  readonly path: string;
  /** Its agents' names. The files that have the same are the shards of one run. */
  readonly run: string;
}

/** All files so far, as one run of all their agents. */
interface Joined {
  readonly plan: BenchPlan;
  readonly results: Results;
}

/**
 * Joins result files of the same games: shards, and runs of different agents. Throws an
 * `InputError` with a line for each file that does not belong and, unless a `partial` run will do,
 * for each shard that is missing or unfinished.
 */
export async function mergeFiles(paths: readonly string[], partial: boolean): Promise<BenchRun> {
  const parts: Part[] = [];
  const problems: string[] = [];
  let joined: Joined | undefined;
  let isMixed = false;
  for (const path of paths) {
    await using reader = new ResultReader(path);
    const header = await reader.header();
    if (header === undefined) throw new InputError(`${printable(path)}: the file holds no run`);
    const run = JSON.stringify(header.plan.agents.map(({ name }) => name).sort());
    const part = { ...header, path, run };
    const mismatch = mismatchOf(part, parts);
    isMixed ||= mismatch !== undefined;
    const problem = mismatch ?? twinOf(part, parts);
    if (problem !== undefined) {
      problems.push(problem);
      continue;
    }
    const { plan, results } = joined = joinedWith(header.plan, joined);
    // An agent may be in several runs, as a baseline is. Its games then count once.
    const shared = new Set(parts.flatMap((p) => p.run === run ? [] : tablesOf(p, joined!)));
    const places = placesIn(plan, header.plan.agents);
    await reader.entries(header, results, (read) => {
      const entry = renumbered(read, places);
      if (entry.end === "slow") return entry;
      const table = results.tableFor(entry);
      return table && shared.has(table) && table.has(entry.game) ? undefined : entry;
    });
    parts.push(part);
  }
  if (joined === undefined) throw new InputError("merge needs a file");
  // A file of another run may be the very shard that would be called missing.
  if (!partial && !isMixed) problems.push(...missingShards(parts), ...missingGames(parts, joined));
  if (problems.length > 0) throw new InputError(few(problems).map(printable).join("\n"));
  trimHopeless(joined.results, WHOLE);
  return { ...joined, shard: WHOLE, abandoned: [], seconds: playTime(joined.results) };
}

function joinedWith(added: BenchPlan, earlier: Joined | undefined): Joined {
  if (earlier === undefined) return { plan: added, results: new Results(added) };
  const places = placesIn(earlier.plan, added.agents);
  if (!places.includes(-1)) return earlier;
  const agents = [...earlier.plan.agents, ...added.agents.filter((_, i) => places[i] < 0)];
  const plan = { ...earlier.plan, agents };
  checkSize(agents.length, plan.games, plan.versus);
  return { plan, results: new Results(plan, earlier.results) };
}

function mismatchOf(part: Part, earlier: readonly Part[]): string | undefined {
  // One shard of each run stands for the others.
  for (const other of new Map(earlier.toReversed().map((p) => [p.run, p])).values()) {
    const difference = differenceOf(part.plan, other.plan) ?? clashOf(part, other);
    if (difference !== undefined) {
      return `${part.path} is of another run than ${other.path}: ${difference}`;
    }
  }
  return undefined;
}

function twinOf(part: Part, earlier: readonly Part[]): string | undefined {
  const twin = earlier.find((p) => p.run === part.run && p.shard.index === part.shard.index);
  return twin && `shard ${shardName(part.shard)} is given twice: ${twin.path} and ${part.path}`;
}

function clashOf({ plan, shard: { count }, run }: Part, other: Part): string | undefined {
  const places = placesIn(other.plan, plan.agents);
  for (const [index, agent] of plan.agents.entries()) {
    const namesake = other.plan.agents.find(({ name }) => name === agent.name);
    if (places[index] < 0 && namesake !== undefined) return otherVersion(agent, namesake);
  }
  if (run !== other.run || count === other.shard.count) return undefined;
  return `${wholeCount(count, "shard")}, not ${other.shard.count}`;
}

/** The tables that a file's games go into. */
function tablesOf({ plan: own }: Part, { plan, results }: Joined): ResultTable[] {
  const places = placesIn(plan, own.agents);
  return seriesOf(own).flatMap(({ seats: [a, b] }) => results.tableOf(places[a], places[b]) ?? []);
}

function missingShards(parts: readonly Part[]): string[] {
  const runs = [...Map.groupBy(parts, ({ run }) => run).values()];
  return runs.flatMap((shards) => {
    const [{ path, shard: { count } }] = shards;
    const present = new Set(shards.map(({ shard }) => shard.index));
    const missing = Array.from({ length: count }, (_, i) => ({ index: i + 1, count }))
      .filter(({ index }) => !present.has(index)).map(shardName);
    if (missing.length === 0) return [];
    const [noun, verb] = missing.length > 1 ? ["shards", "are"] : ["shard", "is"];
    const of = runs.length > 1 ? ` of the run in ${path}` : "";
    const which = `${noun} ${few(missing).join(", ")}${of}`;
    return `${which} ${verb} missing; --partial reports what there is`;
  });
}

function missingGames(parts: readonly Part[], joined: Joined): string[] {
  const unplanned = new Set(joined.results.tables);
  const unfinished = parts.flatMap((part) => {
    let [all, due] = [0, 0];
    for (const table of tablesOf(part, joined)) {
      unplanned.delete(table);
      all += gamesIn(table, part.shard);
      for (const _ of gamesDue(table, part.shard, joined.results)) due++;
    }
    if (due === 0) return [];
    const which = part.shard.count > 1 ? `shard ${shardName(part.shard)}` : "the run";
    return `${part.path}: ${which} is unfinished, with ${whole(all - due)} of ` +
      `${wholeCount(all, "game")}; finish it with bench --resume, or add --partial`;
  });
  const unmet = [...unplanned].filter(({ seats: [a, b] }) => a < b).map(({ seats }) =>
    `no file has ${seriesName(joined.plan, seats)}; --partial reports what there is`
  );
  return [...unfinished, ...unmet];
}

function few(items: readonly string[]): readonly string[] {
  const more = items.length - MOST_NAMED;
  return more > 1 ? [...items.slice(0, MOST_NAMED), `and ${whole(more)} more`] : items;
}

function playTime({ tables }: Results): number {
  let ms = 0;
  for (const table of tables) {
    for (const result of table) for (const seat of seatsOf(result)) ms += seat.ms;
  }
  return Math.round(ms) / 1000;
}
