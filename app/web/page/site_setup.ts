import { RULE_SETS, uncapped } from "../../../engine/rules/builtin.ts";
import { suitsLayout, withChanges } from "../../player/keys.ts";
import { allLevels } from "../../player/levels.ts";
import { DEFAULT_SETTINGS, type Settings } from "../../player/settings.ts";
import type { PageSetup } from "../protocol.ts";

/** A visitor's own settings under the options of the export, which hold as a command's options do. */
export function siteSetup(exported: PageSetup, stored: Settings): PageSetup {
  const options = Object.entries(exported.settings).filter(([name, value]) =>
    JSON.stringify(value) !== JSON.stringify(DEFAULT_SETTINGS[name as keyof Settings])
  );
  const settings: Settings = { ...stored, ...Object.fromEntries(options) };
  const rebound = withChanges(stored.keys, exported.settings.keys);
  const keys = suitsLayout(settings.layout, rebound) ? rebound : exported.settings.keys;
  const rules = settings.rules === exported.settings.rules
    ? exported.rules
    : uncapped(RULE_SETS[settings.rules]);
  return {
    ...exported,
    settings: { ...settings, keys, level: exported.settings.level, levels: allLevels(stored) },
    rules,
  };
}
