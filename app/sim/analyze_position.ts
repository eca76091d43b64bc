import { defaultAgentFor } from "../../agents/built_in.ts";
import { Failure, InputError, printable } from "../../engine/errors.ts";
import { parsePieces } from "../../engine/notation.ts";
import { PIECE_KINDS } from "../../engine/piece.ts";
import { classic, research } from "../../engine/rules/builtin.ts";
import { hasFrames } from "../../engine/rules/rules.ts";
import { WHERE, type Where } from "../../engine/where.ts";
import type { Values } from "../cli/command.ts";
import {
  hasSize,
  HEIGHT_OPTION,
  LIMIT_OPTIONS,
  RULE_OPTIONS,
  WIDTH_OPTION,
} from "../cli/game_options.ts";
import { choice, integer, text, valued } from "../cli/options.ts";
import { diagramFrom, POSITION_OPTIONS } from "../cli/position_options.ts";
import { resolveGame } from "../cli/resolve_game.ts";
import { type Facts, only, onlyAll, onlyWith } from "../cli/where.ts";
import type { SandboxedFeatures } from "../plugins/modules/features/sandboxed.ts";
import { loadAgent } from "../plugins/load.ts";
import { AGENT_HELP, AGENT_OPTIONS, loadOptionsOf } from "../plugins/options.ts";
import { agentFactsOf, findAgent } from "../plugins/spec.ts";
import { ownPosition } from "../player/own_position.ts";
import { firstTurn } from "../player/review/ranking.ts";
import { bestMoves } from "./best_moves.ts";

const USUAL_COUNT = 3;

/** The options with which `analyze` draws one position in place of answering requests. */
export const POSITION_ANALYSIS_OPTIONS = {
  board: POSITION_OPTIONS.board,
  piece: choice("--piece <letter>", "draw the best placements of this piece", PIECE_KINDS),
  next: valued("--next <letters>", "the pieces that follow it", parsePieces),
  hold: only(choice("--hold <letter>", "the piece in hold", PIECE_KINDS), ...WHERE.hold),
  agent: text("--agent <agent>", `${AGENT_HELP} (default: the best for the rules)`),
  top: integer("--top <n>", `how many to draw (default: ${USUAL_COUNT})`, { min: 1, max: 100 }),
  rules: {
    ...RULE_OPTIONS.rules,
    help:
      `${RULE_OPTIONS.rules.help} (default: ${classic.name}, or ${research.name} with --width or --height)`,
  },
  level: { ...RULE_OPTIONS.level, help: "the level, whose speed limits a piece's reach" },
  wallKick: RULE_OPTIONS.wallKick,
  width: WIDTH_OPTION,
  height: HEIGHT_OPTION,
  hz: LIMIT_OPTIONS.hz,
  effort: AGENT_OPTIONS.effort,
  think: AGENT_OPTIONS.think,
};

const ONE_POSITION: Where<Facts> = {
  place: "one position",
  obstacle: ({ operands }) =>
    operands?.length === 1 && "a file of requests, which have fields for it",
};

/** Every option of `analyze`. A module of features, and its time, go with requests too. */
export const ANALYZE_OPTIONS = {
  ...onlyAll(POSITION_ANALYSIS_OPTIONS, ONE_POSITION),
  features: AGENT_OPTIONS.features,
  moveTimeout: only(
    AGENT_OPTIONS.moveTimeout,
    onlyWith(["--agent", "--features"], "a module or a program, from --agent or --features"),
  ),
};

/** The best placements in the position that the options describe, as text. */
export async function analyzePosition(
  options: Values<typeof ANALYZE_OPTIONS>,
  own?: SandboxedFeatures,
): Promise<string> {
  const { setup: game, limits } = await resolveGame(
    options,
    { options: ANALYZE_OPTIONS, rules: (hasSize(options) ? research : classic).name },
    async (rules) => [{
      ...await agentFactsOf(await findAgent(options.agent ?? defaultAgentFor(rules), own?.module)),
      // Their values are shown, whether or not the agent weighs them.
      hasOwnFeatures: own !== undefined,
    }],
  );
  const { rules, level } = game;
  const diagram = await diagramFrom(options.board, rules);
  const piece = options.piece ?? diagram.pieces[0];
  if (piece === undefined) throw new InputError("--piece is missing: say which piece to place");
  const next = options.next ?? diagram.pieces.slice(1);
  const pieces = [piece, ...next];
  const { board, hold } = ownPosition(game, {
    ...diagram,
    pieces,
    hold: options.hold ?? diagram.hold,
  });
  // The agent is shown the pieces that were given, even under rules without a preview.
  const seen = { ...rules, previews: rules.previews || next.length };
  const setup = { rules: seen, level, board, hold, pieces, cartridge: { startDelay: 0 } };
  const turn = firstTurn(setup, limits.tapGap);
  if (turn === undefined) throw new Failure(`the ${piece} has no placement on this board`);

  const { top: count = USUAL_COUNT } = options;
  const load = {
    ...await loadOptionsOf({ ...options, features: undefined }),
    features: own?.module,
  };
  const agent = await loadAgent(options.agent ?? defaultAgentFor(rules), load);
  const heading = [
    `${piece} under ${printable(rules.name)}`,
    hasFrames(rules) && `level ${level}`,
    turn.next && `next ${turn.next}`,
    hold && `hold ${hold}`,
  ].filter((part) => part).join(", ");
  const moves = await bestMoves(agent, setup, turn, { limits, count, own }).finally(() =>
    agent.close()
  );
  return `${heading}. ${moves}`;
}
