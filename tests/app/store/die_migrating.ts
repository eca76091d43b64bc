// Reads the history, which migrates an old store. It is killed after its n-th change, if it makes so many.
import { DatabaseSync, StatementSync } from "node:sqlite";
import { LocalStore } from "../../../app/store/local_store.ts";

let changesLeft = Number(Deno.args[0]);

function dyingAfter(method: (...args: never[]) => unknown) {
  return function (this: unknown, ...args: never[]) {
    const result = method.apply(this, args);
    if (--changesLeft === 0) Deno.kill(Deno.pid, "SIGKILL");
    return result;
  };
}

Object.assign(DatabaseSync.prototype, { exec: dyingAfter(DatabaseSync.prototype.exec) });
Object.assign(StatementSync.prototype, { run: dyingAfter(StatementSync.prototype.run) });
await new LocalStore().history();
