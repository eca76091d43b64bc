import { classic, uncapped } from "../../engine/rules/builtin.ts";
import { loadPack } from "../formats/pack/load_pack.ts";
import { DEFAULT_SETTINGS } from "../player/settings.ts";
import { loadBundle } from "./bundle.ts";
import { type Site, siteFiles } from "./export.ts";
import { fileOf } from "./server.ts";

let files: Promise<Site> | undefined;

/**
 * A file of the page that a host serves to a friend. It is the exported page, which keeps everything
 * in the friend's own browser, and so has no way to ask the host for anything.
 */
export async function guestFile(name: string): Promise<Response | undefined> {
  const setup = {
    settings: DEFAULT_SETTINGS,
    rules: uncapped(classic),
    puzzles: false,
    isGuest: true,
  };
  files ??= Promise.all([loadBundle(), loadPack()])
    .then(([bundle, pack]) => siteFiles(bundle, setup, pack));
  return fileOf(await files, name);
}
