/** What matters of a browser's `Gamepad`. */
export interface PadState extends Pick<Gamepad, "index" | "mapping" | "axes"> {
  readonly buttons: readonly Pick<GamepadButton, "pressed">[];
}

const DIRECTIONS = ["up", "down", "left", "right"];
/** In the standard mapping, the cross is four buttons from this one on. */
const FIRST_OF_CROSS = 12;
/** How far an axis must lean. */
const LEAN = 0.6;
/** On other pads, the first of the two axes that a cross may be: cheap USB pads', and Linux's hat. */
const CROSS_AXES = [0, 6];
/** Chrome reports a hat as this one axis, with eight values from -1 to 1, clockwise from up. */
const HAT_AXIS = 9;
const HAT = ["up", "up right", "right", "down right", "down", "down left", "left", "up left"];

/** The names of all that is held: `left` on the cross, `stick left`, `button 3`, `axis 2+`. */
export function heldInputs({ mapping, buttons, axes }: PadState): Set<string> {
  const isStandard = mapping === "standard";
  const ofButtons = buttons.flatMap(({ pressed }, index) =>
    pressed ? isStandard && DIRECTIONS[index - FIRST_OF_CROSS] || `button ${index}` : []
  );
  const ofAxes = axes.flatMap((value, index) => {
    if (!isStandard && index === HAT_AXIS) return hatOf(value);
    if (Math.abs(value) < LEAN) return [];
    const direction = DIRECTIONS[(index % 2 === 0 ? 2 : 0) + (value < 0 ? 0 : 1)];
    if (isStandard && index < 2) return `stick ${direction}`;
    if (!isStandard && CROSS_AXES.includes(index - index % 2)) return direction;
    return `axis ${index}${value < 0 ? "-" : "+"}`;
  });
  return new Set([...ofButtons, ...ofAxes]);
}

/** A hat at rest lies beyond 1 or, until it is first used, at 0: neither is one of its values. */
function hatOf(value: number): string[] {
  const step = (value + 1) * 3.5;
  return Math.abs(step - Math.round(step)) < 0.2 ? HAT[Math.round(step)]?.split(" ") ?? [] : [];
}
