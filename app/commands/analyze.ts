import { InputError } from "../../engine/errors.ts";
import { defineCommand } from "../cli/command.ts";
import { print } from "../cli/output.ts";
import { optionWords } from "../cli/words.ts";
import { moduleIn } from "../plugins/modules/features/option.ts";
import { openFeatures } from "../plugins/options.ts";
import { answerLines } from "../sim/answer_lines.ts";
import { analyze } from "../sim/analyze.ts";
import {
  ANALYZE_OPTIONS,
  analyzePosition,
  POSITION_ANALYSIS_OPTIONS,
} from "../sim/analyze_position.ts";

export default defineCommand({
  operands: {
    "[file]": "without options: requests, one JSON object a line (default: standard input), " +
      'such as {"rules":"nes","board":["###..#####"],"piece":"S"}',
  },
  options: ANALYZE_OPTIONS,
  examples: [
    "analyze --board XX......../X...XXXXXX/XX.XXXXXXX --piece T --next I --rules modern",
    "analyze requests.jsonl",
  ],
  async run(options, [path]) {
    const file = moduleIn(options.features);
    if (options.features && !file) {
      throw new InputError("--features needs a module of your own here");
    }
    const [flag] = optionWords(POSITION_ANALYSIS_OPTIONS, options);
    await using own = file && await openFeatures(file, { moveTimeoutMs: options.moveTimeout });
    if (flag === undefined) return await answerLines(path, (request) => analyze(request, own));
    print(await analyzePosition(options, own));
  },
});
