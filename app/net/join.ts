import { Failure, printable, quote } from "../../engine/errors.ts";
import type { Clock } from "../../render/frontend.ts";
import { naming } from "../player/errors.ts";
import type { Link } from "../ui/friend/link.ts";
import { parseAddress, randomCode } from "./address.ts";
import { ReliableLink } from "./reliable_link.ts";
import { type Connect, wireOver } from "./wire.ts";

/** The length of the secret by which a host knows its guest again. */
const TOKEN_LENGTH = 26;

/** What systems say of a failed connection, and what it means to a player. */
const CAUSES: readonly [RegExp, string][] = [
  [/response: 404/, "the code is wrong"],
  [/response: 429/, "too many wrong codes were tried; wait a few seconds"],
  [/response: /, "what answers there is no Stackwell"],
  [/ECONNREFUSED/, "nobody is hosting there"],
  // A tunnel takes the connection, and drops it when it finds nobody at its far end.
  [
    /hang up|ECONNRESET|EPIPE/,
    "nobody is hosting at the far end; if it is a tunnel, check its ports",
  ],
  [/ENOTFOUND|EAI_AGAIN/, "no computer has that name"],
  [/UNREACH/, "that computer cannot be reached from here"],
];

/** Joins the host at an address as `parseAddress` reads it. Rejects with a `Failure`. */
export async function join(
  text: string,
  clock: Clock,
  openSocket: (url: string) => WebSocket,
): Promise<Link> {
  const address = await naming(quote(text), Promise.resolve(text).then(parseAddress));
  const url = `${address.href.replace(/^http/, "ws")}/link?guest=${randomCode(TOKEN_LENGTH)}`;
  const dial = (query: string): Connect => (events) => wireOver(openSocket(url + query), events);
  const link = new ReliableLink(clock, dial(""), dial("&again"));
  const failure = await link.opened;
  if (failure === undefined) return link;
  const cause = CAUSES.find(([form]) => form.test(failure))?.[1] ?? printable(failure);
  throw new Failure(`cannot join ${address.host}: ${cause}`);
}
