import assert from "node:assert/strict";
import { scoreListOf } from "../../../app/player/scores/score_list.ts";
import { DEFAULT_SETTINGS, type Settings } from "../../../app/player/settings.ts";
import { StoreError } from "../../../app/player/store.ts";
import { remoteService, UnreachableError } from "../../../app/web/page/remote.ts";
import type { Service } from "../../../app/web/protocol.ts";
import { classic } from "../../../engine/rules/builtin.ts";
import { fuzz, mutationsOf } from "../../support/fuzz.ts";
import { needs } from "../../support/needs.ts";
import { scoring } from "../../support/replays.ts";
import { inScratch } from "../../support/stackwell.ts";

const options = needs("read", "write", "env", "sys");
const OWN = { host: "127.0.0.1:4710", origin: "http://127.0.0.1:4710" };
const BUNDLE = { "index.html": "<p>", "main.js": "0", "chunk-AB23CD45.js": "1" };

type Ask = (path: string, init?: RequestInit) => Promise<Response>;

/** Hands requests straight to the server's handler, over a store in a scratch folder. */
function withHandler(body: (ask: Ask, remote: Service) => Promise<void>) {
  return inScratch(async (folder) => {
    const { respond } = await import("../../../app/web/server.ts");
    const { perform } = await import("../../../app/web/calls.ts");
    const { LocalStore } = await import("../../../app/store/local_store.ts");
    const { pathsIn } = await import("../../../app/store/paths.ts");
    const service = Object.assign(new LocalStore(pathsIn(folder, folder)), {
      opening: () =>
        Promise.resolve({ settings: DEFAULT_SETTINGS, rules: classic, puzzles: false }),
      puzzles: () => Promise.reject(new StoreError("no pack")),
    });
    const ask: Ask = (path, init) =>
      respond(
        new Request(OWN.origin + path, { headers: OWN, ...init }),
        4710,
        BUNDLE,
        (name, json) => perform(service, name, json),
      );
    await body(ask, remoteService(ask as typeof fetch));
  });
}

Deno.test(
  "only the page's own files are served, under a policy that allows no other host",
  options,
  () =>
    withHandler(async (ask) => {
      const page = await ask("/?x", { headers: { host: "localhost:4710" } });
      assert.equal(await page.text(), "<p>");
      assert.match(page.headers.get("content-security-policy")!, /^default-src 'self';/);
      assert.match((await ask("/main.js")).headers.get("content-type")!, /^text\/javascript/);
      for (
        const path of [
          "/deno.json",
          "/../main.ts",
          "/%2e%2e%2fmain.ts",
          "/constructor",
          "/api/settings",
        ]
      ) {
        assert.equal((await ask(path)).status, 404, path);
      }
      assert.equal((await ask("/api/constructor", { method: "POST", body: "[]" })).status, 404);
    }),
);

Deno.test(
  "a browser may keep only the files that are named by their hash",
  options,
  () =>
    withHandler(async (ask) => {
      const keeping = async (path: string) => (await ask(path)).headers.get("cache-control");
      assert.equal(await keeping("/chunk-AB23CD45.js"), "max-age=31536000, immutable");
      for (const path of ["/", "/main.js", "/gone-AB23CD45.js"]) {
        assert.equal(await keeping(path), "no-cache", path);
      }
    }),
);

Deno.test(
  "a foreign Host or Origin is refused, and so is a call without an Origin",
  options,
  () =>
    withHandler(async (ask) => {
      const call = (headers: HeadersInit) =>
        ask("/api/lastName", { method: "POST", body: "[]", headers });
      assert.equal((await call(OWN)).status, 200);
      for (const origin of ["http://other.test", "http://127.0.0.1:4711", "null"]) {
        assert.equal((await call({ ...OWN, origin })).status, 403);
      }
      assert.equal((await call({ host: OWN.host })).status, 403);
      assert.equal(
        (await call({ host: "other.test:4710", origin: "http://other.test:4710" })).status,
        403,
      );
      assert.equal((await ask("/", { headers: { host: "other.test:4710" } })).status, 403);
    }),
);

Deno.test(
  "a request past the limit is refused, whether or not it says its length",
  options,
  () =>
    withHandler(async (ask) => {
      const endless = new ReadableStream({
        pull: (stream) => stream.enqueue(new Uint8Array(1 << 16)),
      });
      const streamed = await ask("/api/saveGame", { method: "POST", body: endless });
      assert.deepEqual([streamed.status, await streamed.json()], [413, {
        error: "the request is larger than 4 MB",
      }]);
      const headers = { ...OWN, "content-length": "70000" };
      assert.equal(
        (await ask("/api/lastName", { method: "POST", body: "[]", headers })).status,
        413,
      );
    }),
);

Deno.test("the page's store is the local one", options, () =>
  withHandler(async (_, remote) => {
    const replay = scoring(5);
    const { id } = await remote.saveGame({ replay });
    await remote.nameScore(id, "<b>日本");
    const [best] = await remote.topScores(scoreListOf(classic));
    assert.deepEqual([best.name, best.score], ["<b>日本", 5]);
    assert.deepEqual(await remote.unfinishedGame(), { id, replay });
    assert.equal(await remote.unfinishedGame(id + 1), null);
    await remote.saveGame({ replay, name: "dt20", byAgent: true, abandoned: true, continues: id });
    assert.equal(await remote.lastName(), "<b>日本");
    await remote.markSolved("pack", "007");
    assert.deepEqual(await remote.solvedPuzzles("pack"), ["007"]);
    await remote.saveSettings({ sound: false }, {
      keys: { hold: ["1"], coach: [] },
      levels: { nes: 3 },
    });
    assert.equal((await remote.settings()).sound, false);
    await assert.rejects(remote.puzzles(), { name: "StoreError", message: "no pack" });
  }));

Deno.test(
  "a score needs a replay that verifies, and a setting can name no program",
  options,
  () =>
    withHandler(async (_, remote) => {
      const replay = scoring(5);
      const boast = { ...replay, result: { ...replay.result, score: 999 } };
      await assert.rejects(remote.saveGame({ replay: boast }), /give score 5, but it claims 999/);
      assert.deepEqual(await remote.recentGames(), []);
      for (
        const changes of [{ agent: "exec:true" }, { rules: "/rules.yaml" }] as Partial<Settings>[]
      ) {
        await assert.rejects(remote.saveSettings(changes), StoreError);
      }
    }),
);

Deno.test("a server that does not answer is told apart from one that refuses", async () => {
  const remote = remoteService(() => Promise.reject(new TypeError("Failed to fetch")));
  await assert.rejects(remote.lastName(), UnreachableError);
});

Deno.test("a mangled call is refused in our own words", options, async () => {
  const { perform } = await import("../../../app/web/calls.ts");
  const service = new Proxy({} as Service, { get: () => () => Promise.resolve() });
  const samples = {
    saveGame: [{ replay: scoring(1), name: "Ada", continues: 1 }],
    saveSettings: [{ keys: { left: ["j"] }, level: 3 }],
    nameScore: [1, "Ada"],
  };
  for (const [name, args] of Object.entries(samples)) {
    await fuzz(
      mutationsOf(JSON.stringify(args)),
      (json) => perform(service, name as keyof Service, json),
      150,
    );
  }
});

Deno.test("a call that nests very deep is refused", options, () =>
  withHandler(async (ask) => {
    const body = "[".repeat(30_000) + "]".repeat(30_000);
    const answer = await ask("/api/saveSettings", { method: "POST", body });
    assert.deepEqual(await answer.json(), { error: "saveSettings: values nest over 32 deep" });
  }));
