import assert from "node:assert/strict";
import { needsProcesses } from "../support/needs.ts";
import { inScratch } from "../support/stackwell.ts";
import { hashOf, jsonOf } from "./pins.ts";

interface Pin {
  readonly options: string;
  /** The whole run's. To leave it as it is, give a new agent a run of its own. */
  readonly signature: string;
  /** A hash of each agent's games, so that a failure names the agent. */
  readonly agents: Record<string, string>;
}

/** The runs of one agent alone are long enough for the scope of the search to show. */
const PINS: readonly Pin[] = [
  {
    options: "--rules classic --games 2 --max-lines 30",
    signature: "5021bd66fd72398b",
    agents: {
      random: "075b48de5a8f",
      lee: "c74474254792",
      dellacherie: "64dd247bf75d",
      eltetris: "c3591a119bf9",
      bcts: "bd1e40dd0deb",
      dt10: "d0fb2eccbf27",
      dt20: "10ef6effb97f",
      lookahead: "11ac0723c763",
      "bcts+1": "720caf9fa7ea",
      ace: "69a5f6608623",
      maxout: "654ee48867f4",
    },
  },
  {
    options: "--rules nes --level 18 --games 2 --max-lines 30",
    signature: "49e014bf1b34a91c",
    agents: {
      random: "411b45c2d187",
      lee: "3df091e0e96d",
      dellacherie: "5710966b37f2",
      eltetris: "4f484eaeb0be",
      bcts: "889f0e6c67f3",
      dt10: "f60ab0d98caa",
      dt20: "de12b411f9e5",
      lookahead: "003f0ffc83a8",
      "bcts+1": "b9086a4ea656",
      ace: "c2578f8c7287",
      maxout: "c00a5e4dfe92",
    },
  },
  {
    options: "--rules modern --games 2 --max-lines 30",
    signature: "8b4c002ab30ddf1a",
    agents: {
      random: "fdb6186f0163",
      lee: "2b1d4590d65b",
      dellacherie: "e1e4e3e1c0a6",
      eltetris: "0bdf2c2fcf23",
      bcts: "4e6dfc16ba45",
      dt10: "0973bf42b974",
      dt20: "93a45a0e619b",
      lookahead: "f660266646d5",
      "bcts+1": "2b924e8632c1",
      ace: "76c190ce1a60",
    },
  },
  {
    options: "--rules research --height 8 --games 6 --max-lines 1000",
    signature: "0a4efc0331de979c",
    agents: {
      random: "7bb579bdcf3d",
      lee: "d3b6d780b7ae",
      dellacherie: "8e8e91063af5",
      eltetris: "2bc55b3e5aca",
      bcts: "1be6c8d196a3",
      dt10: "d160c934d145",
      dt20: "1973f67fbe70",
      lookahead: "e065893a78fa",
      "bcts+1": "3da93e4b8235",
      ace: "609f9345975f",
    },
  },
  {
    options: "--rules research --height 20 --previews 1 --games 2 --max-lines 200",
    signature: "334d15cebf37ed59",
    agents: {
      dt20: "a1faff9a4f86",
      lookahead: "e84c20e7e286",
      "bcts+1": "9d9f26e4c83c",
      ace: "7e80cc897d8c",
    },
  },
  {
    options: "--rules research --height 6 --games 30",
    signature: "c7a27ff2b725a42f",
    agents: {
      ace: "d83b6be00f71",
    },
  },
  {
    options: "--rules nes --level 18 --games 3",
    signature: "84de094ae2670112",
    agents: {
      maxout: "b0a3c316891c",
    },
  },
  {
    options: "--rules modern --games 2 --max-lines 20",
    signature: "2840e164426aff1b",
    agents: {
      rival: "2bc2ad64eab8",
    },
  },
  {
    options: "--rules pal --level 18 --games 1 --max-lines 20",
    signature: "600733693bdd9ffe",
    agents: {
      dt20: "cdbb7ec5b3cd",
    },
  },
  {
    options: "--rules nes --level 19 --hz 10 --reaction 12 --misdrop 0.05 --games 3 --max-lines 40",
    signature: "a67afa30dcc06711",
    agents: {
      dt20: "5cb9bf194a82",
      "bcts+1": "4bb44517a624",
      maxout: "1d5d9b744d9d",
    },
  },
  {
    options: "--rules modern --hz 8 --reaction 12 --misdrop 0.05 --games 2 --max-lines 30",
    signature: "077a0e2b12eed156",
    agents: {
      dt20: "5e3cadb693d1",
      "bcts+1": "5cc4db1779d9",
    },
  },
];

/** The outcomes of one agent's games in a result file, in the order of their indices. */
function outcomesOf(results: string, agent: number) {
  return results.trim().split("\n").slice(1).map((line) => JSON.parse(line))
    .filter((result) => result.agent === agent)
    .sort((a, b) => a.game - b.game)
    .map(({ end, lines, score, pieces, clears }) => [end, lines, score, pieces, clears]);
}

for (const { options, signature, agents } of PINS) {
  Deno.test(`pin: bench ${options}`, needsProcesses, (t) =>
    inScratch(async (cwd) => {
      const names = Object.keys(agents);
      const command = `bench ${options} --agent ${names} --seed 1 --workers 1 --out run.jsonl`;
      const summary = await jsonOf(command, cwd);
      const results = await Deno.readTextFile(`${cwd}/run.jsonl`);
      for (const [index, name] of names.entries()) {
        await t.step(name, () => assert.equal(hashOf(outcomesOf(results, index)), agents[name]));
      }
      await t.step("signature", () => assert.equal(summary.signature, signature));
    }));
}

/** The rule file is the changelog's, for the duel of Cold Clear's battle simulator. */
const TOURNAMENTS = { "modern": "e7db397d46ba4a6b", "simulator.yaml": "379c9f66173c404c" };

for (const [rules, signature] of Object.entries(TOURNAMENTS)) {
  Deno.test(`pin: a tournament under ${rules}`, needsProcesses, () =>
    inScratch(async (cwd) => {
      const garbage = "{ samePieces: false, blockedByClears: false, cap: 10, travel: 0 }";
      await Deno.writeTextFile(`${cwd}/simulator.yaml`, `extends: modern\ngarbage: ${garbage}\n`);
      const command = "bench --versus --agent rival,dt10 --games 4 --effort 200 --workers 1";
      assert.equal((await jsonOf(`${command} --rules ${rules}`, cwd)).signature, signature);
    }));
}
