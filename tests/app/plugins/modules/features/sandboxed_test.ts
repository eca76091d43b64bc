import assert from "node:assert/strict";
import { DEFAULT_LIMITS } from "../../../../../agents/agent.ts";
import { linearAgent } from "../../../../../agents/linear/linear.ts";
import { playGame } from "../../../../../agents/play_game.ts";
import type { SandboxedFeatures } from "../../../../../app/plugins/modules/features/sandboxed.ts";
import { openFeatures } from "../../../../../app/plugins/options.ts";
import features from "../../../../../docs/examples/mine.ts";
import { modern, research } from "../../../../../engine/rules/builtin.ts";
import { needsProcesses } from "../../../../support/needs.ts";
import { ROOT } from "../../../../support/stackwell.ts";
import { sampleTurn, SMALL, withFiles } from "../../support.ts";

const TIDY = { landingHeight: -1, rowTransitions: -1, holes: -6, cumulativeWells: -1 };

function withFeatures(
  source: string,
  body: (own: SandboxedFeatures) => Promise<void>,
  moveTimeoutMs = 60_000,
) {
  return withFiles({ "mine.ts": source }, async (folder) => {
    await using own = await openFeatures({ text: "mine.ts", path: `${folder}/mine.ts` }, {
      moveTimeoutMs,
    });
    await body(own);
  });
}

Deno.test(
  "an agent plays and explains in the sandbox as it does outside",
  needsProcesses,
  async () => {
    const path = `${ROOT}docs/examples/mine.ts`;
    await using own = await openFeatures({ text: path, path }, { moveTimeoutMs: 60_000 });
    const weights = { ...TIDY, deepest: -0.7 };
    const cases = [[research, 0, 2000], [SMALL, 0, null], [{ ...SMALL, previews: 1 }, 1, 20], [
      modern,
      0,
      4,
    ]] as const;
    for (const [rules, lookahead, maxLines] of cases) {
      const agents = [
        own.agent("a", { weights, lookahead }),
        linearAgent("a", weights, { features, lookahead }),
      ];
      const [inside, outside] = await Promise.all(agents.map(async (agent) => [
        await playGame(agent, { rules, seed: 2 }, { ...DEFAULT_LIMITS, maxLines }),
        await agent.rate!(sampleTurn()),
        await agent.explain!(sampleTurn(), sampleTurn().placements[3]),
      ]));
      assert.equal(JSON.stringify(inside), JSON.stringify(outside));
    }
    const { stack, placements } = sampleTurn();
    assert.deepEqual(await own.measure(stack, placements.slice(0, 1)), [{ deepest: 2 }]);
  },
);

Deno.test(
  "a faulty feature fails on its own move, with its name and the board",
  needsProcesses,
  () =>
    withFeatures(
      `export default {
      fine: () => 0,
      throws: ({ rows }) => rows.length > 5 ? rows.nothing.here : 0,
      odd: ({ rows }) => rows.length > 5 ? 0 / 0 : 0,
      writes: () => Deno.writeTextFileSync("out.txt", ""),
    };`,
      async (own) => {
        const play = (name: string, inBulk = true) => {
          const agent = own.agent("a", { weights: { ...TIDY, fine: 1, [name]: 1 } });
          return playGame(inBulk ? agent : { name: "a", choose: agent.choose }, { rules: SMALL });
        };
        const thrown = await play("throws");
        assert.match(
          thrown.error!,
          /^on the board ([#.]{10}\/){5}[#.]{10} the feature "throws" threw TypeError: .*\(mine\.ts:3\)$/,
        );
        assert.ok(thrown.pieces > 1);
        assert.deepEqual(await play("throws", false), thrown);
        assert.match((await play("odd")).error!, /"odd" returned NaN, not a finite number$/);
        assert.match((await play("writes")).error!, /"writes" threw NotCapable/);
        assert.equal((await play("fine")).end, "over");
      },
    ),
);

Deno.test(
  "a feature that hangs is named too",
  needsProcesses,
  () =>
    withFeatures("export default { fine: () => 0, stuck() { for (;;); } };", async (own) => {
      const agent = own.agent("a", { weights: { fine: 1, stuck: 1 } });
      assert.equal(
        (await playGame(agent, { rules: SMALL, pieces: ["O"] })).error,
        'on the board ##......../##........ the feature "stuck" was still running after 700 ms (see --move-timeout)',
      );
    }, 700),
);

Deno.test("a module that holds no features is bad input", needsProcesses, async () => {
  const causes = {
    "export const a = () => 1;": /^cannot load mine.ts: it has no default export$/,
    "export default { choose() {} };": /it is an agent, and goes with --agent$/,
    "export default { holes: () => 1 };": /the feature "holes" needs a new name/,
  };
  for (const [source, message] of Object.entries(causes)) {
    await assert.rejects(withFeatures(source, async () => {}), { name: "InputError", message });
  }
});
