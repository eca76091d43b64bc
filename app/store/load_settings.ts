import { dirname } from "node:path";
import { digest } from "../../engine/digest.ts";
import manifest from "../../package.json" with { type: "json" };
import { readBytes, textOf } from "../formats/read.ts";
import { DEFAULT_SETTINGS, type Settings } from "../player/settings.ts";
import type { Paths } from "./paths.ts";

const MAX_BYTES = 64 * 1024;

/** The text of the settings file, if there is one. */
export async function settingsText(paths: Paths): Promise<string | undefined> {
  const bytes = await settingsBytes(paths);
  return bytes && await textOf(bytes);
}

async function settingsBytes({ settings }: Paths): Promise<Uint8Array | undefined> {
  try {
    Deno.statSync(settings);
  } catch (error) {
    const { NotFound, NotADirectory } = Deno.errors;
    if (error instanceof NotFound || error instanceof NotADirectory) return undefined;
  }
  return await readBytes(settings, MAX_BYTES);
}

/**
 * The current settings. Loading the YAML parser would take a third of the time to the first frame,
 * so the parsed file is cached until the file or the release changes.
 */
export async function loadSettings(paths: Paths): Promise<Settings> {
  const bytes = await settingsBytes(paths);
  if (bytes === undefined) return DEFAULT_SETTINGS;
  const source = [manifest.version, paths.settings, bytes.toBase64()];
  let given = recall(paths.settingsCache, source);
  if (given === undefined) {
    const { parseSettings } = await import("./settings_file.ts");
    given = parseSettings(await textOf(bytes), paths.settings);
    remember(paths.settingsCache, source, given);
  }
  return { ...DEFAULT_SETTINGS, ...given };
}

function recall(cache: string, source: unknown): Partial<Settings> | undefined {
  try {
    const { settings, checksum } = JSON.parse(Deno.readTextFileSync(cache));
    return checksum === digest([source, settings]) ? settings : undefined;
  } catch {
    return undefined;
  }
}

function remember(cache: string, source: unknown, settings: Partial<Settings>): void {
  try {
    Deno.mkdirSync(dirname(cache), { recursive: true });
    Deno.writeTextFileSync(
      cache,
      JSON.stringify({ settings, checksum: digest([source, settings]) }),
    );
  } catch {
    // Without the cache, the next start is only a little slower.
  }
}
