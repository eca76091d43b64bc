import assert from "node:assert/strict";
import type { Context } from "../../../../../app/ui/screen.ts";
import { Opponents } from "../../../../../app/ui/screens/menu/opponents.ts";
import { agentsFor } from "../../../../../app/ui/versus/take_over.ts";
import { classic, modern, nes } from "../../../../../engine/rules/builtin.ts";

Deno.test("the two agents that the menu offers to watch are different, and can both play", () => {
  for (const rules of [classic, nes, modern]) {
    const items = new Opponents({ frontend: {} } as Context).startItems({ rules });
    const [, ...agents] = /^(\w+) against (\w+)\.$/.exec(items.at(-1)!.help!)!;
    assert.notEqual(agents[0], agents[1]);
    for (const agent of agents) assert.ok(agentsFor(rules).includes(agent), agent);
  }
});
