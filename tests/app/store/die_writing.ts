// Is killed with a change half on the disk: one too large for SQLite to hold back until its commit.
import { dirname } from "node:path";
import { pathsIn } from "../../../app/store/paths.ts";
import { writing } from "../../../app/store/database.ts";

writing(pathsIn(dirname(Deno.args[0]), ""), (db) => {
  db.exec("PRAGMA cache_size = 1; DELETE FROM games");
  db.exec("INSERT INTO notes VALUES ('filler', hex(zeroblob(200000)))");
  Deno.kill(Deno.pid, "SIGKILL");
}, 0);
