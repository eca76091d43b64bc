/** The inputs of a gamepad for each use, as render/web/input/pad_inputs.ts names them. */
export const DEFAULT_GAMEPAD = {
  left: ["left", "stick left"],
  right: ["right", "stick right"],
  softDrop: ["down", "stick down"],
  // Not the stick, which leans up too easily on its way from side to side.
  hardDrop: ["up"],
  counterClockwise: ["button 0", "button 2"],
  clockwise: ["button 1"],
  halfTurn: ["button 3"],
  hold: ["button 4", "button 5"],
  undo: ["button 6"],
  pause: ["button 9"],
  menu: ["button 8"],
};

export type PadUse = keyof typeof DEFAULT_GAMEPAD;
export type PadBindings = Readonly<Record<PadUse, readonly string[]>>;

export const PAD_USES = Object.keys(DEFAULT_GAMEPAD) as PadUse[];

/** The form of an input's name. */
export const PAD_INPUT = /^((stick )?(up|down|left|right)|button \d{1,3}|axis \d{1,3}[+-])$/;

/** Gives a use this one input. A use that loses its last input that way gets those given up. */
export function rebindPad(bindings: PadBindings, use: PadUse, input: string): PadBindings {
  const changed = { ...bindings, [use]: [input] };
  for (const other of PAD_USES) {
    if (other === use || !bindings[other].includes(input)) continue;
    const rest = bindings[other].filter((name) => name !== input);
    changed[other] = rest.length > 0 ? rest : bindings[use];
  }
  return changed;
}

/** The standard mapping with these changes. An input that they name loses its standard use. */
export function withPadChanges(changes: Partial<PadBindings>): PadBindings {
  const taken = Object.values(changes).flat();
  const bindings: Record<PadUse, readonly string[]> = { ...DEFAULT_GAMEPAD };
  for (const use of PAD_USES) {
    bindings[use] = changes[use] ?? bindings[use].filter((input) => !taken.includes(input));
  }
  return bindings;
}
