import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { WebSocket as Client, WebSocketServer } from "ws";
import { MAX_MESSAGE_BYTES } from "./protocol.ts";

/** Deno's own WebSockets take no limit, and would hold a message of any size before we saw it. */
const OPTIONS = { maxPayload: MAX_MESSAGE_BYTES, perMessageDeflate: false, autoPong: false };

const server = new WebSocketServer({ ...OPTIONS, noServer: true, clientTracking: false });

export function openSocket(url: string): WebSocket {
  return new Client(url, OPTIONS);
}

/** Answers a request for a WebSocket, and hands that over unless the request is malformed. */
export function acceptSocket(
  request: IncomingMessage,
  socket: Duplex,
  head: Uint8Array,
  onSocket: (socket: WebSocket) => void,
): void {
  server.handleUpgrade(request, socket, head, onSocket);
}
