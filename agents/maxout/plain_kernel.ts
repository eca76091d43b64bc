import { Network } from "../network/network.ts";
import { inputsOf, outputRowOf } from "./inputs.ts";
import { type Kernel, kernelOf, SHAPE } from "./kernel.ts";
import * as at from "./layout.ts";
import { FRACTION_BITS, OUTPUT_BIAS, OUTPUT_RANGE, SLOT_WORDS } from "./layout.ts";
import { PIECES } from "./ply.ts";

/** The predictions without SIMD: the definition that the other kernel is held to. */
export function plainKernel(): Kernel {
  const network = new Network(SHAPE);
  const lossBits = new Int32Array(network.buffer, at.LOSSES_AT);
  const kernel: Kernel = kernelOf(network, (first, count) => {
    for (let slot = first; slot < first + count; slot++) {
      const words = kernel.slots.subarray(slot * SLOT_WORDS, (slot + 1) * SLOT_WORDS);
      const outputs = outputRowOf(words[at.PACE], words[at.PHASE]);
      network.feed(inputsOf(words));
      for (let piece = 0; piece < PIECES; piece++) {
        lossBits[slot * at.SLOT_LOSSES + piece] = powerOfTwo(network.output(outputs + piece));
      }
    }
  });
  return kernel;
}

/**
 * The bits of a float within 0.4% of two to the power of an output. The whole part becomes the
 * exponent and the rest, bent by a parabola, the mantissa. Unlike `Math.exp`, every platform agrees.
 */
function powerOfTwo(output: number): number {
  const one = 1 << 2 * FRACTION_BITS;
  const biased = output + OUTPUT_BIAS * one | 0;
  const power = Math.min(Math.max(biased, -OUTPUT_RANGE * one), OUTPUT_RANGE * one) <<
    23 - 2 * FRACTION_BITS;
  const fraction = power >> 8 & 32767;
  const bow = fraction * (32768 - fraction) >> 15;
  return power - 88 * bow + (127 << 23);
}
