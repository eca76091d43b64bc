import type { BoardFormats } from "../../player/own_position.ts";

/** What a host gives its screens. Few games need a board read, so nothing loads until one does. */
export const lazyBoardFormats: BoardFormats = {
  read: async (...args) => (await import("./read_board.ts")).readBoard(...args),
  link: async (diagrams) => (await import("./fumen.ts")).fumenLink(diagrams),
};
