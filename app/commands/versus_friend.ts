// The part of `versus` that plays a friend on another computer.
import { BUILT_IN_AGENTS } from "../../agents/registry.ts";
import { InputError } from "../../engine/errors.ts";
import { checkTerminal } from "../../render/terminal/terminal.ts";
import type { Values } from "../cli/command.ts";
import { integer, toggle, valued } from "../cli/options.ts";
import { notWith, only, onlyAll, onlyWith } from "../cli/where.ts";
import { parseAddress, parseCode, USUAL_PORT } from "../net/address.ts";
import { parseName } from "../player/scores/player_name.ts";
import { terminalFriends } from "../terminal/friends.ts";
import { runInTerminal, type TerminalSetup } from "../terminal/host.ts";
import type { Attendee, Invitation } from "../ui/friend/meeting.ts";
import { hostScreen, joinScreen } from "../ui/screens/friend/arrival.ts";

/** For the options that choose the game. */
export const CHOSEN_BY_HOST = notWith(["--join"], "the side that chooses the game");

export const FRIEND_OPTIONS = {
  host: only(
    toggle("--host", "open a port, and wait for a friend on another computer"),
    notWith(["--join"], "the side that waits"),
  ),
  ...onlyAll({
    port: integer("--port <n>", `the port; 0 takes any free one (default: ${USUAL_PORT})`, {
      min: 0,
      max: 65535,
    }),
    listen: valued("--listen <address>", "the one address to open it on (default: all)", parseIp),
    code: valued("--code <text>", "what a friend must know (default: a random code)", parseCode),
  }, onlyWith(["--host"], "--host")),
  join: valued(
    "--join <address>",
    "play the friend who hosts at HOST:PORT/CODE, or at a link",
    (text) => parseAddress(text).href,
  ),
  name: only(
    valued("--name <name>", "what your friend sees you as", parseName),
    onlyWith(["--host", "--join"], "--host and --join"),
  ),
};

/** Hosts or joins, and then takes over the terminal. Resolves to the exit code. */
export async function playFriend(
  options: Values<typeof FRIEND_OPTIONS> & {
    readonly agent: readonly string[];
    readonly seed?: number;
    readonly game?: number;
  },
  terminal: TerminalSetup,
  invitation: Invitation,
  entrant: Omit<Attendee, "name">,
): Promise<number> {
  checkTerminal();
  const friends = terminalFriends(options);
  const [agent] = options.agent;
  // Any other agent is a path or a command, which is no business of the friend's.
  const agentsName = agent && (Object.hasOwn(BUILT_IN_AGENTS, agent) ? agent : "Agent");
  const named = { ...entrant, name: options.name ?? agentsName };
  const setup = { ...terminal, friends };
  if (options.join === undefined) {
    const room = Promise.resolve(await friends.host());
    // Unless the pieces were asked for, each friend who joins gets new ones.
    const isFixed = options.seed !== undefined || options.game !== undefined;
    const offered = { ...invitation, pieces: isFixed ? invitation.pieces : undefined };
    return runInTerminal(setup, (context) => hostScreen(context, offered, named, room));
  }
  const link = Promise.resolve(await friends.join(options.join));
  return runInTerminal(setup, (context) => joinScreen(context, link, named));
}

function parseIp(text: string): string {
  const address = text.trim().toLowerCase().replace(/^\[(.*)\]$/, "$1");
  if (address === "localhost") return "127.0.0.1";
  const host = URL.parse(`http://${address.includes(":") ? `[${address}]` : address}`)?.hostname;
  if (host?.startsWith("[")) return host.slice(1, -1);
  if (host === address && /^[\d.]+$/.test(host)) return host;
  throw new InputError("must be an IP address of this computer, such as 127.0.0.1");
}
