import { extname } from "node:path";
import { Failure } from "../../engine/errors.ts";
import { formatBytes, reasonOf } from "../formats/read.ts";
import { MAX_REPLAY_BYTES } from "../player/store.ts";
import type { Bundle } from "./bundle.ts";
import { type HttpReply, isCall, perform } from "./calls.ts";
import type { Site } from "./export.ts";
import { CALL_PATH, type Service } from "./protocol.ts";
import type { StoreThreads } from "./store_threads.ts";

const LOOPBACK = "127.0.0.1";
/** For every call but the one that carries a replay. */
const MAX_CALL_BYTES = 64 * 1024;

const MEDIA_TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
};

const HEADERS = {
  "content-security-policy":
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; frame-ancestors 'none'",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "cache-control": "no-cache",
};

/** The bundler ends a name with a hash of the file, so the browser may keep that file for good. */
const HASHED_NAME = /-[A-Z\d]{8}\.js$/;
const KEEP = { "cache-control": "max-age=31536000, immutable" };

/** Makes a call of the page's, with its arguments in `json`. */
export type Performer = (name: keyof Service, json: string) => Promise<HttpReply>;

/**
 * Serves the page on the loopback address. Port 0 means any that is free. `service` answers the
 * calls that need none of the `threads`.
 */
export function serveWeb(
  port: number,
  bundle: Bundle,
  service: Service,
  threads: StoreThreads,
): Deno.HttpServer<Deno.NetAddr> {
  const performer: Performer = (name, json) =>
    threads.perform(name, json) ?? perform(service, name, json);
  try {
    const server: Deno.HttpServer<Deno.NetAddr> = Deno.serve(
      { hostname: LOOPBACK, port, automaticCompression: true, onListen: () => {} },
      (request) => respond(request, server.addr.port, bundle, performer),
    );
    return server;
  } catch (error) {
    const reason = error instanceof Deno.errors.AddrInUse ? "it is taken" : reasonOf(error);
    throw new Failure(`cannot listen on port ${port}: ${reason}; choose another with --port`);
  }
}

/** The answer to one request that came in on `port`. */
export async function respond(
  request: Request,
  port: number,
  bundle: Bundle,
  performer: Performer,
): Promise<Response> {
  if (!isOwn(request, port)) return refusal(403, "only Stackwell's own page may ask");
  const { pathname } = new URL(request.url);
  const call = pathname.startsWith(CALL_PATH) ? pathname.slice(CALL_PATH.length) : "";
  if (request.method === "POST" && isCall(call)) return await answer(request, performer, call);
  const file = ["GET", "HEAD"].includes(request.method) && fileOf(bundle, pathname.slice(1));
  return file || refusal(404, "there is no such thing here");
}

/** The answer with this file of the page, if it has one. The empty name is the page itself. */
export function fileOf(files: Site, name: string): Response | undefined {
  const file = name || "index.html";
  if (!Object.hasOwn(files, file)) return undefined;
  const type = `${MEDIA_TYPES[extname(file)]}; charset=utf-8`;
  const headers = { ...HEADERS, ...HASHED_NAME.test(file) && KEEP, "content-type": type };
  return new Response(files[file], { headers });
}

/**
 * Whether a request comes from our own page. `Origin` exposes another site's request, and `Host`
 * exposes DNS rebinding, where that site's name resolves to the loopback address.
 */
function isOwn({ method, headers }: Request, port: number): boolean {
  const [host, origin] = [headers.get("host"), headers.get("origin")];
  const isOurs = [LOOPBACK, "localhost"].some((name) =>
    new URL(`http://${name}:${port}`).host === host
  );
  return isOurs && (origin === null ? method !== "POST" : origin === `http://${host}`);
}

async function answer(
  request: Request,
  performer: Performer,
  name: keyof Service,
): Promise<Response> {
  const limit = name === "saveGame" ? MAX_REPLAY_BYTES : MAX_CALL_BYTES;
  const json = await textWithin(request, limit);
  if (json === undefined) return refusal(413, `the request is larger than ${formatBytes(limit)}`);
  return reply(await performer(name, json));
}

/** The body, unless it is too long. One that breaks off counts as empty. */
async function textWithin(request: Request, limit: number): Promise<string | undefined> {
  if (Number(request.headers.get("content-length")) > limit) return undefined;
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let length = 0;
  try {
    for await (const chunk of request.body ?? []) {
      if ((length += chunk.length) > limit) return undefined;
      chunks.push(chunk);
    }
  } catch {
    return "";
  }
  return await new Blob(chunks).text();
}

function refusal(status: number, error: string): Response {
  return reply({ status, answer: { error } });
}

function reply({ status, answer }: HttpReply): Response {
  return Response.json(answer, { status, headers: HEADERS });
}
