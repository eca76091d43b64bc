import type { GameScene } from "../scene.ts";
import { heading, NOTHING } from "./blocks.ts";
import { type Block, type Item, stacked, textAt } from "./picture.ts";
import { MINI_WIDTH, onCard } from "./pieces.ts";

type Counts = NonNullable<GameScene["statistics"]>;

/** How often each piece has come, in at most `height` rows: as a bar chart, if that fits. */
export function statisticsBlock(statistics: Counts, width: number, height: number): Block {
  const card = height > statistics.length
    ? barChart(statistics, width, height)
    : twoColumns(statistics, width);
  return card.height > 0 && card.height < height
    ? stacked([heading("Statistics", width), card])
    : NOTHING;
}

function barChart(statistics: Counts, width: number, height: number): Block {
  // At a pitch of one and a half rows, every other piece stands half a row lower.
  const pitch = [2, 1.5].find((rows) => height > Math.ceil((statistics.length - 1) * rows) + 1) ??
    1;
  const margin = height >= 2 * statistics.length + 2 ? 1 : 0;
  const most = Math.max(10, ...statistics.map(({ count }) => count));
  const barX = MINI_WIDTH + 2;
  const barWidth = width - barX - String(most).length - 2;
  const items = statistics.flatMap(({ piece, count }, row): Item[] => {
    const y = margin + Math.floor(row * pitch);
    const halves = 2 * (row * pitch % 1);
    const cells = piece.cells.map(([column, half]) => [column, half + halves] as const);
    return [
      { type: "mini", x: 2, y, piece: { ...piece, cells } },
      { type: "bar", x: barX, y, width: barWidth, share: count / most, kind: piece.kind },
      textAt(width - String(count).length - 1, y, String(count)),
    ];
  });
  const rows = Math.ceil((statistics.length - 1) * pitch) + 1 + 2 * margin;
  return onCard(items, width, rows);
}

function twoColumns(statistics: Counts, width: number): Block {
  const half = Math.floor(width / 2);
  if (statistics.some(({ count }) => MINI_WIDTH + String(count).length + 2 > half)) return NOTHING;
  const items = statistics.flatMap(({ piece, count }, i): Item[] => {
    const [x, y] = [i % 2 * half, Math.floor(i / 2)];
    return [
      { type: "mini", x: x + 1, y, piece },
      textAt(x + MINI_WIDTH + 1, y, String(count)),
    ];
  });
  return onCard(items, width, Math.ceil(statistics.length / 2));
}
