// Plays each rung of the ladder against the one below it, against the clock, and prints the wins.
// Usage: deno run --allow-read tests/perf/ladder.ts [DUELS] [SEED] [RUNGS]
import { builtInAgent, defaultAgentFor } from "../../agents/built_in.ts";
import { Pilot } from "../../agents/pilot.ts";
import { LADDER } from "../../app/player/ladder.ts";
import { overlooking } from "../../app/ui/seats/oversight.ts";
import type { AgentTerms } from "../../app/ui/seats/agent.ts";
import { agentOn, limitsAt } from "../../app/ui/versus/plan.ts";
import { Button } from "../../engine/buttons.ts";
import type { Controller } from "../../engine/game.ts";
import { Match } from "../../engine/match.ts";
import { VERSUS } from "../../engine/modes/versus.ts";
import { modern } from "../../engine/rules/builtin.ts";
import type { Setup } from "../../engine/setup.ts";

/** Stands for a beginner: it never plans an attack, is slow, and misplaces every fifth piece. */
const BEGINNER = { name: "A beginner", agent: "dellacherie", pps: 0.4, limits: limitsAt(0.4, 0.2) };
const IDLE = { name: "a player who presses nothing" };
const MOST_FRAMES = 20 * 60 * 60;

type Player = AgentTerms | typeof IDLE;

const [duels = 20, seed = 1, rungs = LADDER.length] = Deno.args.map(Number);

async function controllerOf(player: Player, setup: Setup): Promise<Controller> {
  if (!("pps" in player)) return { buttons: () => Button.none };
  const { agent: name = defaultAgentFor(modern), effort, oversight, limits, pps } = player;
  const agent = overlooking(await builtInAgent(name, { effort }), oversight);
  return new Pilot(agent, limits, setup, pps);
}

async function duel(players: readonly Player[], game: number): Promise<Match> {
  const setup = { rules: modern, mode: VERSUS, seed, game };
  const match = new Match(setup);
  for (const [seat, player] of players.entries()) {
    match.seats[seat].controller = await controllerOf(player, { ...setup, seat });
  }
  while (match.step() && match.game.frame < MOST_FRAMES);
  return match;
}

const players = LADDER.slice(0, rungs).map(agentOn);
const pairs = players.map((player, rung) => [player, players[rung - 1] ?? IDLE]);
for (const pair of [[BEGINNER, players[0]], ...pairs]) {
  const matches: Match[] = [];
  for (let game = 0; game < duels; game++) matches.push(await duel(pair, game));
  const total = (of: (match: Match) => number) => matches.reduce((sum, one) => sum + of(one), 0);
  const seconds = total(({ game }) => game.frame) / 60;
  console.log(
    `${pair[0].name} beats ${pair[1].name} in ${total(({ winner }) => Number(winner === 0))} of ` +
      `${duels}: ${(total(({ game }) => game.placed) / seconds).toFixed(2)} pieces a second, ` +
      `${(60 * total(({ game }) => game.attack) / seconds).toFixed(1)} attack a minute, ` +
      `${Math.round(seconds / duels)} s a duel`,
  );
}
