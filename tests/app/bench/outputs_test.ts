import assert from "node:assert/strict";
import { gradesCsv } from "../../../app/bench/csv.ts";
import { pagePaths } from "../../../app/bench/outputs.ts";
import { summarize } from "../../../app/bench/summary/summarize.ts";
import { entrantHtml } from "../../../render/report/entrant_page.ts";
import { duelOf, planOf, runOf, tournamentOf } from "./samples.ts";
import GRADES from "../../fixtures/outputs/grades.csv" with { type: "text" };

Deno.test("each entrant's page has a name of its own inside the folder", () => {
  const plan = planOf(["../up", "Zoë", "zoë", "a:b", "a?b", "baseline"], 1);
  const agents = plan.agents.map((one, i) => i < 5 ? { ...one, folder: "in" } : one);
  assert.deepEqual(
    [...pagePaths("out", { ...plan, agents }).values()],
    ["_._up", "Zoë", "zoë-2", "a_b", "a_b-2"].map((stem) => `out/${stem}.html`),
  );
});

Deno.test("a tournament's grades are ratings, and an agent with no duel has a row and a page", () => {
  const plan = tournamentOf(["annika", "bruno", "carla"], 2);
  const summary = summarize(runOf(plan, [duelOf(0, 1, 0, "won"), duelOf(1, 0, 0, "over")]));
  const [, , bruno, carla] = gradesCsv(plan, summary).split("\n");
  assert.match(bruno, /^bruno,\d,ok,2,0,elo,-\d/);
  assert.equal(carla, "carla,,ok,0,0,elo,,,,,,,,");
  const entrants = new Set(["annika", "bruno", "carla"]);
  assert.doesNotMatch(entrantHtml(summary, "bruno", entrants), /annika/);
  assert.match(entrantHtml(summary, "carla", entrants), /Not ranked/);
});

Deno.test("an entrant's page names the opponent of a failed duel only if that is no classmate", () => {
  const plan = tournamentOf(["annika", "bruno", "baseline"], 4);
  const duels = [duelOf(1, 0, 0, "failed"), duelOf(1, 0, 1, "failed"), duelOf(1, 2, 1, "failed")]
    .map((duel, i) => ({ ...duel, error: `move 1: fault ${i}` }));
  const page = entrantHtml(summarize(runOf(plan, duels)), "bruno", new Set(["annika", "bruno"]));
  assert.doesNotMatch(page, /annika/);
  assert.match(page, /game 0 against another entrant.*game 1 against baseline/s);
});

Deno.test("the grades keep their columns, and gain new ones only at the end", () => {
  const plan = tournamentOf(["annika", "bruno"], 2);
  const summary = summarize(runOf(plan, [duelOf(0, 1, 0, "won"), duelOf(1, 0, 0, "over")]));
  const rows = gradesCsv(plan, summary).split("\n");
  for (const [index, row] of GRADES.trim().split(/\r?\n/).entries()) {
    assert.equal(rows[index].slice(0, row.length), row);
  }
});
