import type { ClickTarget, Item, ItemOf } from "./picture.ts";

/** A place that can be clicked. */
export type Spot = ItemOf<"target">;

/** A target at a place, one row high. */
export function spotAt(x: number, y: number, width: number, target: ClickTarget): Spot {
  return { type: "target", x, y, width, height: 1, target };
}

/** The targets among the items, with one for each slider. A dialog takes away those that it covers. */
export function spotsAmong(items: readonly Item[]): Spot[] {
  let spots: Spot[] = [];
  for (const item of items) {
    if (item.type === "target") spots.push(item);
    else if (item.type === "bar" && item.kind === undefined) {
      spots.push(spotAt(item.x, item.y, item.width, { isSlider: true }));
    } else if (item.type === "dialog") {
      // A list under a dialog does not get the keys that would choose its rows.
      spots = spots.filter((spot) => spot.target.row === undefined && !overlap(spot, item));
    }
  }
  return spots;
}

/** The spot that covers a cell's middle. Later ones lie on top. */
export function spotUnder(
  spots: readonly Spot[],
  cell: { x: number; y: number },
): Spot | undefined {
  const covers = (at: number, start: number, size: number): boolean =>
    start <= at + 0.5 && at + 0.5 < start + size;
  return spots.findLast(({ x, y, width, height }) =>
    covers(cell.x, x, width) && covers(cell.y, y, height)
  );
}

function overlap(a: Spot, b: ItemOf<"dialog">): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
