import type { z } from "zod";
import type { Entry } from "../../catalog/folder.js";
import type { maskedTaskSchema } from "../../catalog/masked-task.js";

/** Another benchmark's task in Lacuna's terms. Nothing has been written. */
export interface ImportedTask {
  name: string;
  /** `task.yml`, as it is typed. Its source is the folder `repo`. */
  spec: z.input<typeof maskedTaskSchema>;
  source: Entry[];
  /** The text of the other files beside `task.yml`. */
  files: Record<string, string>;
  /** Each function under its upstream id, and under its own. */
  functions: { upstream: string; id: string }[];
  /** What is not in the task, and why. */
  unresolved: string[];
  missingData: string[];
  notes: string[];
}
