import yoctoSpinner from "yocto-spinner";
import { plainLine } from "../report/plain-text.js";

/** Shows long work on standard error: a spinner on a terminal, and occasional lines in a log. */
export interface Progress {
  note(message: string): void;
  count(done: number, total: number): void;
  stop(): void;
}

const secondsBetweenCounts = 10;

export function startProgress(): Progress {
  const spinner =
    process.stderr.isTTY && !process.env.CI
      ? yoctoSpinner({ handleSignals: false }).start("Starting")
      : null;
  let lastCount = Number.NEGATIVE_INFINITY;
  const show = (text: string) => {
    if (spinner) spinner.text = plainLine(text, 200);
    else console.error(plainLine(text, 200));
  };
  return {
    note: show,
    count(done, total) {
      if (!spinner && done < total && Date.now() - lastCount < secondsBetweenCounts * 1000) return;
      lastCount = Date.now();
      show(`${done} of ${total} attempts done`);
    },
    stop: () => void spinner?.stop(),
  };
}
