import { printable } from "../../engine/errors.ts";
import { ENDLESS } from "../../engine/modes/registry.ts";
import { hasFrames, widthOf } from "../../engine/rules/rules.ts";
import { MAX_DUEL_PIECES } from "../../engine/versus/turn_duel.ts";
import { duration, whole, wholeCount } from "./numbers.ts";
import type { Summary } from "./summary.ts";

/** What was played: the games, and then the rules with the limits that bear on them. */
export function conditionsOf(summary: Summary): string[] {
  return [`${playedOf(summary)}, seed ${summary.seed}`, rulesLine(summary)];
}

/** The games of a run, without their seed. */
export function playedOf({ games, game, mode, rankedBy }: Summary): string {
  if (rankedBy === "elo") {
    const duels = game === null ? wholeCount(games, "duel") : `Both duels of game ${game}`;
    return `${duels} for each pair, with the seats swapped`;
  }
  const which = game === null ? wholeCount(games, "game") : `Game ${game}`;
  return `${which}${mode === ENDLESS.name ? "" : ` of ${mode}`} for each agent`;
}

/** The rules and the limits of a run. */
export function rulesLine(
  run:
    & Pick<Summary, "rules" | "limits" | "effort">
    & Partial<Pick<Summary, "level" | "rankedBy" | "think">>,
): string {
  const { rules, level, limits, effort, think = null } = run;
  const alone = run.rankedBy !== "elo";
  const { reaction, maxLines } = limits;
  const timed = hasFrames(rules) && [
    alone && `level ${level}`,
    `${Number((Math.round(rules.framesPerSecond) / limits.tapGap).toFixed(1))} Hz`,
    alone && (reaction > 0 ? `${wholeCount(reaction, "frame")} of reaction` : "no reaction time"),
    limits.misdrop > 0 && `misdrop chance ${limits.misdrop}`,
    rules.scoreCap !== null && `score capped at ${whole(rules.scoreCap)}`,
  ];
  const parts = [
    `${widthOf(rules)}x${rules.height}`,
    `${rules.randomizer} pieces`,
    !hasFrames(rules) && rules.pieces !== undefined && `only ${[...rules.pieces].join("/")}`,
    rules.previews > 0 ? wholeCount(rules.previews, "preview") : "no preview",
    ...(timed || []),
    effort !== null && `effort ${effort}`,
    think !== null && `bots think for ${whole(think)} ms`,
    alone && (maxLines === null ? "no line cap" : `capped at ${wholeCount(maxLines, "line")}`),
    !alone && `drawn at ${wholeCount(MAX_DUEL_PIECES, "piece")}`,
  ];
  return `${rules.name} rules: ${parts.filter(Boolean).join(", ")}`;
}

/** What a reader must know before quoting the figures. */
export function cautionsOf(summary: Summary): string[] {
  const { agents, shard, settled, unfinished } = summary;
  const cautions: string[] = [];
  if (shard !== null) cautions.push(`This is shard ${shard} only; merge joins the shards.`);
  if (!settled) cautions.push("The run is incomplete: these figures are of the games so far.");
  for (const { agent, games, lines } of unfinished) {
    cautions.push(
      `Left out: ${wholeCount(games, "game")} that ${agent} was still playing, with ` +
        `${wholeCount(lines, "line")} so far.`,
    );
  }
  if (unfinished.length > 0 && agents.length > 0) {
    cautions.push(
      "Long games are the likeliest to be cut off, so such a mean reads low; " +
        "lines per death includes them.",
    );
  }
  if (summary.rankedBy !== "elo" && summary.agents.some((agent) => agent.truncated > 0)) {
    cautions.push(
      "A capped game counts with what it had at the cap. Lines per death estimates the mean " +
        "without a cap, if the risk of losing stays the same all game.",
    );
  }
  if (agents.some((agent) => agent.failed > 0)) {
    cautions.push("A failed game counts as lost, with what it had when the agent failed.");
  }
  return cautions;
}

/** A line for each agent with which something is wrong. A merged or resumed run has not said so. */
export function troublesOf({ agents, absent }: Summary): string[] {
  return [...agents, ...absent].flatMap(({ name, status, cause }) => {
    if (status === "ok") return [];
    return printable(
      status === "unloadable" ? `${name} is left out: ${cause}` : `${name} ${cause}`,
    );
  });
}

/** A command for each agent that shows its worst game. */
export function worstGamesOf(summary: Summary): { title: string; command: string }[] {
  if (summary.rankedBy !== "elo") {
    return summary.agents.map(({ name, worst: { game, lines, score, command } }) => ({
      title: `${name}: game ${game}, ${wholeCount(lines, "line")}, ${wholeCount(score, "point")}`,
      command,
    }));
  }
  return summary.agents.flatMap(({ name, worst }) => {
    if (worst === null) return [];
    const { game, against, pieces, command } = worst;
    const title = `${name}: game ${game} against ${against}, after ${wholeCount(pieces, "piece")}`;
    return { title, command };
  });
}

/** The line that ends a report. */
export function footerOf({ signature, seconds }: Summary): string {
  return `Signature ${signature}, ${duration(seconds)}`;
}
