import { join } from "node:path";
import { userPath } from "../formats/read.ts";

const PROGRAM = "stackwell";

type Environment = (name: string) => string | undefined;

/** Where a user's files lie. */
export interface Paths {
  readonly database: string;
  readonly replays: string;
  readonly settings: string;
  readonly settingsLock: string;
  readonly settingsCache: string;
}

/** The user's own places. The XDG variables are followed on every platform. */
export function userPaths(os: string = Deno.build.os, env: Environment = Deno.env.get): Paths {
  const usual = usualFolders(os, env);
  const folder = (variable: string): string | undefined => {
    const base = env(variable);
    return base ? join(userPath(base), PROGRAM) : undefined;
  };
  return pathsIn(folder("XDG_DATA_HOME") ?? usual.data, folder("XDG_CONFIG_HOME") ?? usual.config);
}

/** The places inside a data folder and a settings folder. */
export function pathsIn(data: string, config: string): Paths {
  return {
    database: join(data, "scores.db"),
    replays: join(data, "replays"),
    settings: join(config, "config.yaml"),
    settingsLock: join(config, ".config.lock"),
    settingsCache: join(data, "settings-cache.json"),
  };
}

function usualFolders(os: string, env: Environment): { data: string; config: string } {
  // Loading node:os would take a tenth of the time to the first frame, so it is the last resort.
  const home = env(os === "windows" ? "USERPROFILE" : "HOME") ||
    globalThis.process.getBuiltinModule("node:os").homedir();
  if (os === "windows") {
    return {
      data: join(env("LOCALAPPDATA") || join(home, "AppData", "Local"), PROGRAM, "Data"),
      config: join(env("APPDATA") || join(home, "AppData", "Roaming"), PROGRAM, "Config"),
    };
  }
  const [data, config] = os === "darwin"
    ? ["Library/Application Support", "Library/Preferences"]
    : [".local/share", ".config"];
  return { data: join(home, data, PROGRAM), config: join(home, config, PROGRAM) };
}
