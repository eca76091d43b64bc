import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { InputEvent } from "../../frontend.ts";
import type { Palette } from "../../palette.ts";

/** What every component may know and do. */
export interface PageState {
  readonly palette: Palette;
  /** With two wells: the palette of each. */
  readonly sidePalettes: readonly Palette[];
  /** Whether the player is using a finger, and so has no use for the names of keys. */
  readonly isTouch: boolean;
  readonly isGamepad: boolean;
  send(event: InputEvent): void;
  /** Has the same scene drawn again in the next frame. */
  redraw(): void;
}

export const PageContext = createContext<PageState | undefined>(undefined);

export function usePage(): PageState {
  return useContext(PageContext)!;
}

/** A `class` attribute: the names whose condition holds. */
export function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}
