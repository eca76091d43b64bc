import { extname } from "node:path";
import { InputError } from "../../engine/errors.ts";
import { MAX_SEED } from "../../engine/setup.ts";
import type { Where } from "../../engine/where.ts";
import { BATCH_DEFAULTS, BATCH_OPTIONS } from "../cli/batch_options.ts";
import type { Option, Values } from "../cli/command.ts";
import { MODE_OPTION, SEED_OPTION } from "../cli/game_options.ts";
import { decimal, integer, repeatable, toggle, withDefault } from "../cli/options.ts";
import { POSITION_OPTIONS } from "../cli/position_options.ts";
import { type Facts, notWith, only, onlyAll, onlyWith } from "../cli/where.ts";
import { AGENT_HELP, AGENT_OPTIONS } from "../plugins/options.ts";

/** The most moves in a GIF at scale 1. A larger one has as many pixels in fewer pictures. */
export const MAX_GIF_MOVES = 5000;
/** The moves from `--from` on are all kept until the game ends, so it cannot reach far back. */
const FURTHEST_BACK = 100_000;

const NO_FILE: Where<Facts> = {
  place: "games without a replay file",
  obstacle: ({ operands }) => operands?.length === 1,
};
const SOLO: Where<Facts> = {
  place: "games alone",
  obstacle: ({ flags }) => listOf(flags, "--agent").length > 1 && "a duel",
};
const GIF: Where<Facts> = {
  place: "a GIF",
  obstacle: ({ flags }) => listOf(flags, "--out").every((path) => !isGif(path)),
};

const out: Option<readonly string[]> = {
  ...repeatable(
    "--out <file>",
    "a .gif of the moves, or a .png of where they end; may be repeated",
  ),
  parse(path, earlier) {
    if (isGif(path) || extname(path).toLowerCase() === ".png") return [...earlier, path];
    throw new InputError("must end in .gif or .png");
  },
};

const { level, reaction, maxLines } = BATCH_OPTIONS;

/** The options of `picture`. */
export const PICTURE_OPTIONS = {
  out,
  force: toggle("--force", "replace files that exist"),
  from: integer("--from <n>", "the first move; -n counts from the end (default: the last moves)", {
    min: -FURTHEST_BACK,
    max: 1e12,
  }),
  moves: only(
    withDefault(
      integer("--moves <n>", "how many moves to show", { min: 1, max: MAX_GIF_MOVES }),
      200,
    ),
    {
      place: "a GIF, or a stretch that begins with --from",
      obstacle: (facts, moves) => GIF.obstacle(facts, moves) && !facts.flags.has("--from"),
    },
  ),
  pps: only(withDefault(decimal("--pps <n>", "moves a second", { min: 0.1, max: 50 }), 5), GIF),
  scale: withDefault(integer("--scale <n>", "enlarge the picture", { min: 1, max: 4 }), 1),
  id: only(
    integer("--id <n>", "a stored game, by the id that `scores` gives it", {
      min: 1,
      max: MAX_SEED,
    }),
    NO_FILE,
    notWith(["--agent"], "stored games"),
  ),
  agent: only(repeatable("--agent <agent>", `who plays; twice for a duel: ${AGENT_HELP}`), NO_FILE),
  ...onlyAll({
    seed: withDefault(SEED_OPTION, BATCH_DEFAULTS.seed as number),
    game: withDefault(
      integer("--game <i>", "game i of the seed, as in bench", { min: 0, max: MAX_SEED }),
      0,
    ),
    ...BATCH_OPTIONS,
    ...onlyAll({ level, reaction, maxLines, mode: MODE_OPTION, ...POSITION_OPTIONS }, SOLO),
    ...AGENT_OPTIONS,
  }, onlyWith(["--agent"], "the game of an --agent")),
};

export type PictureValues = Values<typeof PICTURE_OPTIONS>;

export function isGif(path: string): boolean {
  return extname(path).toLowerCase() === ".gif";
}

function listOf(flags: Facts["flags"], flag: string): readonly string[] {
  return flags.get(flag) as readonly string[] | undefined ?? [];
}
