import assert from "node:assert/strict";
import { csvParts } from "../../../app/bench/csv.ts";
import { duelOf, planOf, resultOf, runOf, tournamentOf } from "./samples.ts";

Deno.test("CSV has a row a game, in order, and names stay text", () => {
  const { plan, results } = runOf(planOf(['=HYPERLINK("x",1)', " @a\nb"], 2), [
    resultOf(1, 0, 2, { end: "failed", error: "move 1: a, b" }),
    resultOf(0, 1, 1),
    resultOf(0, 0, 0),
  ]);
  assert.deepEqual([...csvParts(plan, results)].join("").split(/(?<=\n)/), [
    "agent,game,end,lines,score,pieces,singles,doubles,triples,tetrises,ms,error," +
    "seed,rules,height,level,mode,frames,attack,opponent,seat,width\n",
    `"'=HYPERLINK(""x"",1)",0,over,0,0,10,0,0,0,0,2.000,,1,research,20,0,endless,,,,,10\n`,
    `"'=HYPERLINK(""x"",1)",1,over,1,1,13,1,0,0,0,2.000,,1,research,20,0,endless,,,,,10\n`,
    `'@a\ufffdb,0,failed,2,2,16,2,0,0,0,2.000,"move 1: a, b",1,research,20,0,endless,,,,,10\n`,
  ]);
});

Deno.test("a CSV file of several parts has each row once, and quotes a semicolon", () => {
  const games = Array.from({ length: 2500 }, (_, game) => resultOf(0, game, 0));
  const { plan, results } = runOf(planOf(["a;b"], games.length), games);
  const rows = [...csvParts(plan, results)].join("").trimEnd().split("\n").slice(1);
  assert.deepEqual(rows.map((row) => row.split(",", 2).join()), games.map((_, n) => `"a;b",${n}`));
});

Deno.test("a duel has a row for each seat", () => {
  const { plan, results } = runOf(tournamentOf(["a", "b"], 2), [duelOf(1, 0, 0, "won")]);
  assert.deepEqual([...csvParts(plan, results)].join("").split("\n").slice(1, 3), [
    "b,0,won,10,10,40,10,0,0,0,2.000,,1,modern,20,0,versus,,20,a,0,10",
    "a,0,over,10,10,40,10,0,0,0,2.000,,1,modern,20,0,versus,,10,b,1,10",
  ]);
});
