import { counted } from "../../engine/counted.ts";
import { Failure, InputError, printable } from "../../engine/errors.ts";
import { checkMode } from "../../engine/modes/registry.ts";
import { VERSUS } from "../../engine/modes/versus.ts";
import { drawPicture } from "../../render/picture/draw.ts";
import { gifOf, pngOf } from "../../render/picture/encode.ts";
import type { Raster } from "../../render/picture/raster.ts";
import { BATCH_DEFAULTS } from "../cli/batch_options.ts";
import { defineCommand } from "../cli/command.ts";
import { print } from "../cli/output.ts";
import { positionFrom } from "../cli/position_options.ts";
import { resolveGame } from "../cli/resolve_game.ts";
import { withFilesRead } from "../formats/read.ts";
import { writeAtomically } from "../formats/write.ts";
import { checkDestinations } from "../jobs/destinations.ts";
import { type Film, filmDuel, filmGame, filmReplay, type Stretch } from "../picture/film.ts";
import { isGif, MAX_GIF_MOVES, PICTURE_OPTIONS, type PictureValues } from "../picture/options.ts";
import { filesOf } from "../plugins/fingerprint.ts";
import { loadAgent } from "../plugins/load.ts";
import { loadOptionsOf } from "../plugins/options.ts";
import { agentFactsOf, findAgent } from "../plugins/spec.ts";
import { findReplay } from "../store/find_replay.ts";

/** A game that is ready to be played. */
type Subject = (stretch: Stretch) => Film | Promise<Film>;

export default defineCommand({
  operands: { "[file]": "a replay file (default, without --agent: the last game)" },
  options: PICTURE_OPTIONS,
  examples: [
    "picture --agent dt10 --out game.gif --out game.png",
    "picture --agent rival --agent dt10 --game 3 --out duel.gif",
    "picture --id 3 --from 1 --moves 50 --scale 2 --out opening.gif",
  ],
  async run(options, [file]) {
    const { out, force, moves, from = -moves, scale, pps } = options;
    checkSizes(options);
    const [[subject, agentFiles], read] = await withFilesRead(() => subjectOf(options, file));
    const ifExists = force ? undefined : "add --force to replace it";
    const destinations = out.map((path) => ({ flag: "--out", path, ifExists }));
    checkDestinations(destinations, [...read, ...agentFiles]);

    const { stills, firstMove, played, fault } = await subject({ from, moves });
    if (from > Math.max(played, 1) && fault === undefined) {
      throw new InputError(
        `--from ${from} is past the end: the game has ${counted(played, "move")}`,
      );
    }
    const draw = (index: number): Raster => drawPicture(stills[index]);
    const lastMove = firstMove + stills.length - 2;
    for (const path of out) {
      const bytes = isGif(path)
        ? gifOf(stills.length, draw, pps, scale)
        : pngOf(draw(stills.length - 1).enlarged(scale));
      writeAtomically(path, bytes, { replace: force });
      const isMoving = isGif(path) && lastMove > firstMove;
      const shown = isMoving
        ? `moves ${firstMove} to ${lastMove}`
        : `after ${counted(lastMove, "move")}`;
      const scores = stills.at(-1)!.map(({ position }) => position.score).join(" and ");
      print(`${printable(path)}: ${shown}, score ${scores}`);
    }
    if (fault !== undefined) throw new Failure(printable(fault));
  },
});

function checkSizes({ out, agent, from, moves, scale }: PictureValues): void {
  if (out.length === 0) throw new InputError("--out is missing: name a .gif or a .png file");
  if (agent.length > 2) throw new InputError("--agent may be given once, or twice for a duel");
  if (from === 0) throw new InputError("--from 0 is no move: the first is 1, and the last is -1");
  const most = Math.floor(MAX_GIF_MOVES / scale ** 2);
  if (moves <= most || !out.some(isGif)) return;
  throw new InputError(
    `--moves ${moves} is over the limit of ${most} for a GIF at --scale ${scale}`,
  );
}

/** The game that the options name, and the files that its agents are made of. */
async function subjectOf(options: PictureValues, file?: string): Promise<[Subject, string[]]> {
  if (options.agent.length === 0) {
    const replay = await findReplay(file, options.id);
    return [(stretch) => filmReplay(replay, stretch), []];
  }
  const load = await loadOptionsOf(options);
  const specs = await Promise.all(options.agent.map((text) => findAgent(text, load.features)));
  const isDuel = specs.length === 2;
  const defaults = { ...BATCH_DEFAULTS, ...isDuel && { rules: "modern", capped: false } };
  const { setup: game, limits } = await resolveGame(
    options,
    { ...defaults, options: PICTURE_OPTIONS },
    () => Promise.all(specs.map((spec) => agentFactsOf(spec))),
  );
  if (isDuel) checkMode(VERSUS, game.rules);
  const position = await positionFrom(options, game);
  const setup = { ...game, ...position, seed: options.seed, game: options.game };
  const play: Subject = async (stretch) => {
    await using stack = new AsyncDisposableStack();
    const agents = [];
    for (const spec of specs) {
      agents.push(stack.adopt(await loadAgent(spec, load), (agent) => agent.close()));
    }
    return isDuel
      ? await filmDuel([agents[0], agents[1]], setup, limits, stretch)
      : await filmGame(agents[0], setup, limits, stretch);
  };
  return [play, (await Promise.all(specs.map(filesOf))).flat()];
}
