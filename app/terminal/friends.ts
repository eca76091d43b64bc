import { Failure } from "../../engine/errors.ts";
import { systemClock } from "../../render/clock.ts";
import type { Hosting } from "../net/room.ts";
import type { Friends } from "../ui/friend/link.ts";

/** Hosts and joins from a terminal. The network's code is loaded only once it is used. */
export function terminalFriends(hosting: Hosting = {}): Required<Omit<Friends, "address">> {
  return {
    async host() {
      checkPermission();
      const { openRoom } = await import("../net/room.ts");
      const page = async (name: string) => (await import("../web/guest_page.ts")).guestFile(name);
      return openRoom(hosting, systemClock, page);
    },
    async join(address) {
      checkPermission();
      const { join } = await import("../net/join.ts");
      const { openSocket } = await import("../net/sockets.ts");
      return join(address, systemClock, openSocket);
    },
  };
}

/** Deno would otherwise ask for it, in the middle of the screen. */
function checkPermission(): void {
  if (Deno.permissions.querySync({ name: "net", host: "127.0.0.1" }).state === "granted") return;
  throw new Failure("this command may not use the network; start with stackwell versus");
}
