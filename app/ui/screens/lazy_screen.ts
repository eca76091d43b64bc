import type { InputEvent } from "../../../render/frontend.ts";
import { causeOf } from "../../player/errors.ts";
import type { Context, Screen } from "../screen.ts";
import { ListScreen } from "./list_screen.ts";

/** Stands in for a screen while its code is loaded, which spares `play`'s first frame. */
export class LazyScreen extends ListScreen {
  #swap: (() => void) | undefined;

  /** @param load Gives a way to make the screen, which is not used if the player has left. */
  constructor(context: Context, title: string, load: () => Promise<() => Screen>) {
    super(context, () => ({ title, items: [] }));
    this.expect(
      load().then((make) => {
        this.#swap = () => context.replace(make());
        if (this.isLive) this.#swap();
      }, causeOf),
    );
  }

  override handle(event: InputEvent): void {
    super.handle(event);
    if (event.type === "show") this.#swap?.();
  }
}
