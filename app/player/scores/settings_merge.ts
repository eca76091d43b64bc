import { digest } from "../../../engine/digest.ts";
import { type KeyChanges, suitsLayout, withChanges } from "../keys.ts";
import type { Settings } from "../settings.ts";
import { type SettingTables, StoreError } from "../store.ts";

/** One window's changes, with the entries that other windows have made in the same tables. */
export function mergedChanges(
  stored: Settings,
  changes: Partial<Settings>,
  before: SettingTables = {},
): Partial<Settings> {
  const { keys, levels, layout = stored.layout } = changes;
  const merged = { ...changes };
  if (levels && before.levels) {
    merged.levels = { ...levels, ...stored.levels, ...changedEntries(levels, before.levels) };
  }
  // A new layout starts afresh, with none of the stored rebindings.
  if (keys && before.keys && layout === stored.layout) {
    const both = mergedKeys(stored.keys, keys, before.keys);
    merged.keys = [both, keys].find((changes) => suitsLayout(layout, changes));
    if (merged.keys === undefined) {
      throw new StoreError(
        `these keys do not suit your saved layout, ${layout}, so they are not saved`,
      );
    }
  }
  return merged;
}

function mergedKeys(stored: KeyChanges, keys: KeyChanges, before: KeyChanges): KeyChanges {
  const kept = Object.entries(stored).filter(([action]) => action in keys || !(action in before));
  return withChanges(Object.fromEntries(kept), changedEntries(keys, before));
}

function changedEntries<T>(
  table: Readonly<Record<string, T>>,
  before: Readonly<Record<string, T>>,
): Record<string, T> {
  return Object.fromEntries(
    Object.entries(table).filter(([name, value]) => digest(value) !== digest(before[name])),
  );
}
