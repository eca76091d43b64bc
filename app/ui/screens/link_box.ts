import type { Position } from "../../../engine/position.ts";
import type { InputEvent } from "../../../render/frontend.ts";
import type { Hint, Overlay } from "../../../render/scene.ts";
import { causeOf } from "../../player/errors.ts";
import type { Services } from "../host.ts";
import { pressedKey } from "../input/common_keys.ts";

/** The key that copies a position, on every screen that offers it. */
export const COPY_HINT: Hint = { keys: ["c"], label: "copy link" };

/** Copies a position as a fumen link, and shows the link until the next key. */
export class LinkBox {
  overlay: Overlay | undefined;

  constructor(
    private readonly context: Pick<Services, "boards" | "frontend" | "report" | "wake">,
  ) {}

  /** Answers whether the event was a key that closed the box. */
  handle(event: InputEvent): boolean {
    if (this.overlay === undefined || pressedKey(event) === undefined) return false;
    this.overlay = undefined;
    return true;
  }

  async copy({ board, queue, hold }: Position): Promise<void> {
    const { frontend } = this.context;
    const hints = [{ keys: ["enter"], label: "close" }];
    try {
      const link = await this.context.boards.link([{ board, pieces: queue, hold }]);
      frontend.copy(link);
      // A terminal may ignore the request, and never says so.
      this.context.report(link);
      const text = frontend.canQuit ? [link, "It is also printed when you quit."] : [link];
      this.overlay = { title: "Copied as a fumen link", text, hints };
    } catch (error) {
      this.overlay = { title: "No link could be made", text: [causeOf(error)], hints };
    }
    this.context.wake();
  }
}
