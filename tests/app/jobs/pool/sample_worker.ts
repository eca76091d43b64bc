import { servePool } from "../../../../app/jobs/pool/serve.ts";
import { InputError } from "../../../../engine/errors.ts";

/** Squares each job's number, but for one job that throws and one that lasts until cancelled. */
servePool<{ throws?: number; endless?: number }, number, string>(({ throws, endless }) => ({
  run(job, context) {
    if (job === throws) throw new InputError(`job ${job} is bad`);
    while (job === endless && !context.cancelled()) context.report("still going");
    return job * job;
  },
}));
