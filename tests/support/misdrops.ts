import { type Agent, DEFAULT_LIMITS, type Limits } from "../../agents/agent.ts";
import { builtInAgent, defaultAgentFor } from "../../agents/built_in.ts";
import { playFrames } from "../../agents/play_game.ts";
import { recordOfReplay } from "../../app/player/move_record.ts";
import { review } from "../../app/player/review/review.ts";
import { reviewEffort } from "../../app/ui/coach/reviewer.ts";
import { Match } from "../../engine/match.ts";
import { sameCells } from "../../engine/piece.ts";
import type { Placement } from "../../engine/placement.ts";
import { replayOf } from "../../engine/replay/replay.ts";
import type { FrameRules } from "../../engine/rules/rules.ts";
import type { Setup } from "../../engine/setup.ts";

/**
 * Lets an agent play some pieces, and has the rules' coach review the replay with no other
 * knowledge. `misdrops` are the moves that did not end where the agent meant them to.
 */
export async function reviewedGame(
  name: string,
  setup: Setup<FrameRules>,
  limits: Partial<Limits>,
  pieces: number,
) {
  const coachName = defaultAgentFor(setup.rules);
  const options = { effort: reviewEffort(setup.rules) };
  const agent = await builtInAgent(name, name === coachName ? options : {});
  const match = new Match(setup);
  const meant: Placement[] = [];
  const noting: Agent = {
    name,
    start: (game) => agent.start?.(game),
    choose: async (turn) => meant[match.game.placed] = await agent.choose(turn),
  };
  // A line cap that the agent knew of would change its play, and a replay does not record one.
  const onFrame = () => void (match.game.placed >= pieces && (match.maxLines = 0));
  await playFrames(noting, match, { ...DEFAULT_LIMITS, ...limits }, { onFrame });

  const record = recordOfReplay(replayOf(match));
  const coach = await builtInAgent(coachName, options);
  const made = await review(record, coach, { ...DEFAULT_LIMITS, tapGap: record.tapGap! });
  const misdrops = made.moves
    .filter(({ index, played }) => meant[index] && !sameCells(meant[index].cells, played.cells));
  return { ...made, misdrops, record };
}
