/** A `deno lint` plugin that holds the source to the layers in docs/architecture.md. */
import { noCycles } from "./cycles.ts";
import { readProjectFile } from "./imports.ts";
import { layers, siblings } from "./layers.ts";

const plugin: Deno.lint.Plugin = {
  name: "stackwell",
  rules: { layers, siblings, "no-cycles": noCycles(readProjectFile) },
};

export default plugin;
