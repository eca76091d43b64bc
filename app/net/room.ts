import { createServer, type IncomingMessage, type Server, STATUS_CODES } from "node:http";
import type { AddressInfo } from "node:net";
import type { Duplex } from "node:stream";
import { encode } from "uqr";
import { Failure, orUndefined } from "../../engine/errors.ts";
import type { Clock } from "../../render/frontend.ts";
import type { Room } from "../ui/friend/link.ts";
import { hostsFor, isLoopback, randomCode, USUAL_PORT } from "./address.ts";
import { Allowance } from "./allowance.ts";
import { Door } from "./door.ts";
import { acceptSocket } from "./sockets.ts";
import { wireOver } from "./wire.ts";

/** A browser opens about six. Past the limit the oldest goes, so that idle ones lock nobody out. */
const MAX_CONNECTIONS = 64;
/** The answers that one connection may leave unread. A browser reads each before it asks again. */
const MAX_UNREAD = 4;
/** One load of the page takes about 80 files. */
const FILE_RATE = { burst: 600, perSecond: 30 };

/** What a browser shows a visitor who is refused. It does not say what is hosted. */
const REFUSALS = {
  404: "Not found. Check the link for a typing mistake.",
  429: "Too many tries. Wait a few seconds, and reload.",
};

/** Where and how to host. */
export interface Hosting {
  /** The address to listen on. Default: all of this computer's. */
  readonly listen?: string;
  /** Default: the usual one or, if that is taken, any. */
  readonly port?: number;
  /** Default: a random one. */
  readonly code?: string;
}

/** The page's file of this name, if it has one. The empty name is the page itself. */
export type PageFiles = (name: string) => Promise<Response | undefined>;

/** What a room needs of its computer. */
export interface Computer {
  createServer(): Server;
  ownAddresses(): readonly string[];
}

const OWN_NETWORK: Computer = {
  createServer,
  ownAddresses: () => Deno.networkInterfaces().map(({ address }) => address),
};

/** Opens a port, with the page and the link under `/CODE/`. Rejects with a `Failure`. */
export async function openRoom(
  hosting: Hosting,
  clock: Clock,
  page: PageFiles,
  { createServer, ownAddresses }: Computer = OWN_NETWORK,
): Promise<Room> {
  const { listen = "0.0.0.0", code = randomCode() } = hosting;
  const door = new Door(code, clock);
  const connections = new Set<Duplex>();
  const server = createServer();
  server.on("connection", (socket: Duplex) => {
    connections.add(socket.on("close", () => connections.delete(socket)).on("error", () => {}));
    if (connections.size > MAX_CONNECTIONS) connections.values().next().value!.destroy();
  });
  servePage(server, door, clock, page);
  // The guest's connection counts as the newest whenever it speaks.
  serveLink(server, door, (socket) => connections.delete(socket) && connections.add(socket));

  const port = await listenOn(server, listen, hosting.port);
  const links = hostsFor(listen, ownAddresses).map((host) => `http://${host}:${port}/${code}`);
  return {
    ...{ links, port, isPublic: !isLoopback(listen) },
    // Capitals make a smaller QR code, and mean the same here.
    qr: encode(links[0].toUpperCase(), { border: 2 }).data,
    set onGuest(onGuest: Room["onGuest"]) {
      door.onGuest = onGuest;
    },
    async close() {
      server.close();
      await door.close();
      for (const socket of connections) socket.destroy();
    },
  };
}

function servePage(server: Server, door: Door, clock: Clock, page: PageFiles): void {
  const files = new Allowance(FILE_RATE, clock.now());
  const unread = new WeakMap<Duplex, number>();
  const count = (socket: Duplex, change: number): number =>
    unread.set(socket, (unread.get(socket) ?? 0) + change).get(socket)!;
  server.on("request", (request, response) => {
    const { socket } = request;
    if (count(socket, 1) > MAX_UNREAD) return void socket.destroy();
    const visit = visitOf(request, door);
    const status = visit.status === 200 && !files.take(clock.now()) ? 429 : visit.status;
    void answer({ ...visit, status }, door.code, page).then(async (answered) => {
      const body = await answered.bytes();
      response.writeHead(answered.status, Object.fromEntries(answered.headers));
      response.end(body, () => count(socket, -1));
    });
  });
}

function serveLink(server: Server, door: Door, onHeard: (socket: Duplex) => void): void {
  server.on("upgrade", (request, socket, head) => {
    const { status, name, query } = visitOf(request, door);
    const token = query.get("guest");
    if (status !== 200 || name !== "link" || !token) {
      const refusal = status === 200 ? 404 : status;
      return void socket.end(`HTTP/1.1 ${refusal} ${STATUS_CODES[refusal]}\r\n\r\n`);
    }
    acceptSocket(request, socket, head, (accepted) => {
      accepted.addEventListener("message", () => onHeard(socket));
      door.admit((events) => wireOver(accepted, events), token, query.has("again"));
    });
  });
}

interface Visit {
  readonly status: 200 | keyof typeof REFUSALS;
  /** What is asked for under `/CODE/`. Undefined for `/CODE` itself. */
  readonly name: string | undefined;
  readonly query: URLSearchParams;
}

function visitOf({ url = "", socket }: IncomingMessage, door: Door): Visit {
  const parsed = orUndefined(() => new URL(url, "http://host"));
  const [, code = "", name] = /^\/([^/]*)(?:\/(.*))?$/.exec(parsed?.pathname ?? "") ?? [];
  const query = parsed?.searchParams ?? new URLSearchParams();
  const status = door.statusFor(socket.remoteAddress ?? "", code, query.get("guest"));
  return { status, name, query };
}

async function answer({ status, name }: Visit, code: string, page: PageFiles): Promise<Response> {
  if (status !== 200) return new Response(REFUSALS[status], { status });
  if (name === undefined) {
    return new Response(null, { status: 302, headers: { location: `${code}/` } });
  }
  // The cause may name the host's folders, so it is not passed on.
  const file = await page(name).catch(() =>
    new Response("The host could not build the page. Join with stackwell versus --join.", {
      status: 500,
    })
  );
  return file ?? new Response(REFUSALS[404], { status: 404 });
}

async function listenOn(server: Server, listen: string, wanted?: number): Promise<number> {
  const attempt = (port: number): Promise<string | void> =>
    new Promise((resolve) =>
      server.once(
        "error",
        ({ code, message }: Error & { code?: string }) => resolve(code ?? message),
      )
        .listen(port, listen, resolve)
    );
  let error = await attempt(wanted ?? USUAL_PORT);
  if (error === "EADDRINUSE" && wanted === undefined) error = await attempt(0);
  if (error === undefined) return (server.address() as AddressInfo).port;
  const reasons: Record<string, string> = {
    EADDRINUSE: "the port is taken; choose another with --port",
    EACCES: "the system does not allow it; choose a --port above 1023",
    EADDRNOTAVAIL: "that is no address of this computer",
  };
  throw new Failure(
    `cannot listen on ${listen}, port ${wanted ?? USUAL_PORT}: ${reasons[error] ?? error}`,
  );
}
