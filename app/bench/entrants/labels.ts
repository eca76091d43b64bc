import { InputError, printable, quote } from "../../../engine/errors.ts";
import { parseLabel, splitAgents } from "../../plugins/spec.ts";
import { MAX_AGENT_NAME } from "../plan.ts";

/** An agent as the user gave it. */
export interface Entrant {
  /** What `--agent` would take, without a label. */
  readonly source: string;
  /** The name to report it under, in place of its own. */
  readonly label?: string;
  /** The folder of `--agents` in which it was found. */
  readonly folder?: string;
  /** The absolute path of the file or folder that was handed in there. */
  readonly entry?: string;
  /** For an entry of that folder: why it is no agent. */
  readonly error?: string;
}

/** The agents in the values of `--agent`, each of which is `SPEC` or `LABEL=SPEC`, or a list. */
export function parseEntrants(values: readonly string[]): Entrant[] {
  return values.flatMap((value) => {
    const { label, source } = parseLabel(value);
    const [first, ...others] = splitAgents([source]);
    return [{ label, source: first }, ...others.map(parseLabel)];
  });
}

/** What reports call the agents: its label, or its own name, numbered if that is taken. */
export function reportNames(entrants: readonly Entrant[], ownNames: readonly string[]): string[] {
  const taken = checkLabels(entrants);
  return entrants.map(({ label }, index) => {
    if (label !== undefined) return tidyName(label);
    const base = tidyName(ownNames[index]);
    let name = base;
    for (let n = 2; taken.has(name); n++) name = `${base} #${n}`;
    taken.add(name);
    return name;
  });
}

/** The labels, as reports show them. Two that are alike are an `InputError`. */
export function checkLabels(entrants: readonly Entrant[]): Set<string> {
  const sources = new Map<string, string>();
  for (const { label, source } of entrants) {
    if (label === undefined) continue;
    const name = tidyName(label);
    if (sources.has(name)) {
      const both = `${quote(sources.get(name))} and ${quote(source)}`;
      throw new InputError(`two agents have the label ${quote(name)}: ${both}`);
    }
    sources.set(name, source);
  }
  return new Set(sources.keys());
}

/** A name as reports show it. */
export function tidyName(name: string): string {
  return printable(name).slice(0, MAX_AGENT_NAME - " #200".length).toWellFormed();
}
