import type { Item } from "../layout/picture.ts";
import { widthOf } from "../layout/text.ts";

/** A rectangle, by the columns and rows at which its edges lie. */
export interface Area {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** More than any canvas. */
export const EVERYWHERE: Area = { left: -1, top: -1, right: 10_000, bottom: 10_000 };

/** The areas, none touching another, outside which two pictures look the same. */
export function damageBetween(before: readonly Item[], after: readonly Item[]): Area[] {
  let areas: Area[] = [];
  for (const item of differing(before, after)) areas = including(areas, areaOf(item));
  return areas;
}

/** All that painting an item may touch. */
export function areaOf(item: Item): Area {
  const spanning = (columns: number, rows: number, margin = 0): Area => ({
    left: item.x - margin,
    top: item.y - margin / 2,
    right: item.x + columns + margin,
    bottom: item.y + rows + margin / 2,
  });
  switch (item.type) {
    case "square":
      return spanning(2 * (item.scale ?? 1), item.scale ?? 1);
    case "text":
      return spanning(widthOf(item.text), 1, 1);
    case "mini": {
      const reach = (axis: 0 | 1): number => Math.max(0, ...item.piece.cells.map((c) => c[axis]));
      return spanning(reach(0) + 1, (reach(1) + 1) / 2);
    }
    case "well":
      return spanning(2 * item.width * item.scale, item.height * item.scale, 1);
    case "meter":
      return spanning(1, item.height);
    case "card":
    case "column":
      return spanning(item.width, item.height, 1);
    case "dialog":
      return item.aside ? spanning(item.width, item.height) : EVERYWHERE; // It veils the rest.
    default:
      return spanning(item.width, 1);
  }
}

/** Whether two areas have more than an edge in common. */
export function overlap(a: Area, b: Area): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** The items that only one picture has. Those that share a place are compared in their order. */
function differing(before: readonly Item[], after: readonly Item[]): Item[] {
  const placeOf = ({ x, y }: Item): number => y * EVERYWHERE.right + x;
  const earlier = Map.groupBy(before, placeOf);
  const added = after.filter((item) => {
    const there = earlier.get(placeOf(item));
    return !(there?.length && isSame(there[0], item) && there.shift());
  });
  return [...added, ...[...earlier.values()].flat()];
}

function isSame(a: Item, b: Item): boolean {
  if (a.type === "mini" || b.type === "mini") return JSON.stringify(a) === JSON.stringify(b);
  const keys = Object.keys(a) as (keyof Item)[];
  return keys.length === Object.keys(b).length && keys.every((key) => a[key] === b[key]);
}

function including(areas: readonly Area[], area: Area): Area[] {
  const near = areas.find((other) => touch(other, area));
  if (near === undefined) return [...areas, area];
  return including(areas.filter((other) => other !== near), {
    left: Math.min(near.left, area.left),
    top: Math.min(near.top, area.top),
    right: Math.max(near.right, area.right),
    bottom: Math.max(near.bottom, area.bottom),
  });
}

function touch(a: Area, b: Area): boolean {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}
