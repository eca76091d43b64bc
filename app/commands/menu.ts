import { defineCommand } from "../cli/command.ts";
import { runInTerminal } from "../terminal/host.ts";
import { SCREEN_OPTIONS } from "../terminal/options.ts";
import { prepareTerminal } from "../terminal/setup.ts";

export default defineCommand({
  options: SCREEN_OPTIONS,
  examples: ["menu", "menu --layout vim --palette colorblind"],
  run: async (options) =>
    runInTerminal(await prepareTerminal(options, { options: SCREEN_OPTIONS })),
});
