import { execa } from "execa";

/** Runs Docker's client. A failure is in the result. */
export function docker(args: string[], seconds = 30) {
  return execa("docker", args, { reject: false, timeout: seconds * 1000 });
}
