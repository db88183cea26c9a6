/** How many problems one error lists. */
export const maxProblems = 100;

/** Bad input: the problems found, each naming its file, key and remedy. Shown without a stack. */
export class InputError extends Error {
  override name = "InputError";
  readonly problems: string[];

  constructor(problems: string | string[]) {
    const all = [problems].flat();
    const more = "There are more problems. Fix these first.";
    const list = all.length > maxProblems ? [...all.slice(0, maxProblems - 1), more] : all;
    super(list.join("\n"));
    this.problems = list;
  }
}

/** Awaits everything, so that one `InputError` can carry the problems of all the inputs. */
export async function allInputs<T extends unknown[] | []>(
  pending: T,
): Promise<{ [K in keyof T]: Awaited<T[K]> }> {
  const problems: string[] = [];
  const values: unknown[] = [];
  for (const result of await Promise.allSettled<unknown>(pending)) {
    if (result.status === "fulfilled") values.push(result.value);
    else if (result.reason instanceof InputError) problems.push(...result.reason.problems);
    else throw result.reason;
  }
  if (problems.length > 0) throw new InputError([...new Set(problems)]);
  return values as { [K in keyof T]: Awaited<T[K]> };
}

/** The message of anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Puts the name of the file at fault before each problem that `pending` ends in. */
export function inFile<T>(file: string, pending: Promise<T>): Promise<T> {
  return pending.catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.problems.map((problem) => `${file}: ${problem}`));
  });
}

/** The HTTP status of a failed request, or 0 for any other error. */
export function statusOf(error: unknown): number {
  return error instanceof Error && "status" in error ? Number(error.status) : 0;
}
