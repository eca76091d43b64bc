import { Network } from "../network/network.ts";
import { type Kernel, kernelOf, SHAPE } from "./kernel.ts";
import { evaluate, memory, move } from "./kernel.wasm";

/** The kernel that `kernel.as.ts` compiles to. */
export const simdKernel: Kernel = kernelOf(new Network(SHAPE, { memory, move }), evaluate);
