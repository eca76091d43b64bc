import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { Random } from "../../engine/random.ts";
import type { Pty } from "./pty.ts";

/** Hosts on the loopback address alone. */
export const HOST = [
  "versus",
  "--host",
  "--listen",
  "127.0.0.1",
  "--port",
  "0",
  "--code",
  "the-code",
];

/** A proxy in front of a terminal that was started with `HOST`. */
export async function proxyTo(host: Pty) {
  const screen = await host.waitFor("open to this computer only");
  return startProxy(Number(/--join 127\.0\.0\.1:(\d+)\/the-code/.exec(screen)![1]));
}

/** A TCP proxy on the loopback address that delays each way by 100 to 150 ms, counts, and cuts. */
async function startProxy(target: number) {
  const random = new Random(1);
  const sockets = new Set<Socket>();
  const pass = (from: Socket, to: Socket) => {
    let queue: Promise<unknown> = Promise.resolve();
    const later = (work: () => void) => {
      const due = new Promise((resolve) => setTimeout(resolve, 100 + random.below(51)));
      queue = Promise.all([queue, due]).then(work);
    };
    sockets.add(from.setNoDelay().on("error", () => {}));
    from.on("data", (bytes) => (proxy.bytes += bytes.length, later(() => to.write(bytes))));
    from.on("close", () => later(() => to.end()));
  };
  const server = createServer((near) => {
    if (proxy.isDown) return void near.destroy();
    const far = connect(target, "127.0.0.1");
    pass(near, far);
    pass(far, near);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const proxy = {
    port: (server.address() as AddressInfo).port,
    /** Both ways together. */
    bytes: 0,
    isDown: false,
    /** Breaks every connection, and refuses new ones until `isDown` is cleared. */
    cut() {
      proxy.isDown = true;
      for (const socket of sockets) socket.destroy();
    },
    [Symbol.dispose]: () => (proxy.cut(), void server.close()),
  };
  return proxy;
}
