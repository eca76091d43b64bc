import assert from "node:assert/strict";
import { Environment } from "../../../agents/env/environment.ts";
import { Channel } from "../../../app/python/server/channel.ts";
import { ReplyKind, RequestKind, serve } from "../../../app/python/server/serve.ts";
import { modern, research } from "../../../engine/rules/builtin.ts";
import { fuzz, mutationsOf } from "../../support/fuzz.ts";

type Request = readonly [kind: number, text: string];

/** The replies to these requests, without the greeting. */
function repliesTo(
  environment: Environment,
  requests: Request[],
  shared?: Parameters<typeof serve>[2],
) {
  const replies: { kind: number; text: string }[] = [];
  const channel = new Channel({ readSync: () => null }, { writeSync: () => 0 });
  channel.read = () => {
    const request = requests.shift();
    return request && { kind: request[0], payload: new TextEncoder().encode(request[1]) };
  };
  channel.write = (kind, data) => replies.push({ kind, text: new TextDecoder().decode(data) });
  serve(environment, channel, shared);
  return replies.slice(1);
}

Deno.test("a bad request is refused, and the next is answered", () => {
  const { reset, text } = RequestKind;
  const refused: [Request, RegExp][] = [
    [[99, ""], /99 is not a kind of request/],
    [[reset, "null"], /holds no JSON value/],
    [[text, "0"], /call reset first/],
  ];
  for (const [request, message] of refused) {
    const environment = new Environment({ rules: research });
    const [refusal, next] = repliesTo(environment, [request, [reset, "{}"]]);
    assert.deepEqual([refusal.kind, next.kind], [ReplyKind.refusal, ReplyKind.answer]);
    assert.match(refusal.text, message);
  }
});

Deno.test("a mutated request of any kind is answered, or refused in one line", async () => {
  for (const observation of ["features", "afterstates"] as const) {
    const environment = new Environment({ rules: modern }, { observation });
    environment.reset();
    const samples: Request[] = [
      [RequestKind.reset, '{"seed":1,"game":2}'],
      [RequestKind.step, "\0".repeat(8)],
      [RequestKind.restore, JSON.stringify(environment.save())],
      [RequestKind.text, "0"],
      [RequestKind.picture, "0"],
    ];
    for (const [kind, sample] of samples) {
      await fuzz(mutationsOf(sample), (mutated) => {
        const replies = repliesTo(environment, [[kind, mutated], [RequestKind.text, "0"]]);
        assert.deepEqual([replies.length, replies[1].kind], [2, ReplyKind.answer]);
        for (const reply of replies.filter(({ kind }) => kind === ReplyKind.refusal)) {
          assert.match(reply.text, /^\P{Cc}+$/u);
        }
      }, 40);
    }
  }
});

Deno.test("with a shared file, the arrays go to its start and the answer is empty", () => {
  const environment = new Environment({ rules: research });
  const file = new Uint8Array(environment.arrays.bytes.length);
  let at = 0;
  const shared = {
    seekSync: (offset: number | bigint) => at = Number(offset),
    writeSync(bytes: Uint8Array) {
      file.set(bytes, at);
      at += bytes.length;
      return bytes.length;
    },
  };
  const requests: Request[] = [[RequestKind.reset, "{}"], [RequestKind.step, "\0".repeat(8)]];
  const replies = repliesTo(environment, requests, shared);
  assert.deepEqual(replies.map(({ text }) => text), ["", ""]);
  assert.deepEqual([environment.arrays.info.pieces[0], file], [1, environment.arrays.bytes]);
});
