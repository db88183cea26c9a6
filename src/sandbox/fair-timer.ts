/** However busy the machine, a time limit grows to no more than this many times its length. */
const maxStretch = 10;

/** Running totals of time that is on nobody's clock. */
export interface OffClock {
  /** Spent waiting for cores that other work had. */
  starvedMs(): number;
  /** Spent on any other wait that was the platform's doing. */
  waitedMs?(): number;
}

/** Calls `expire` after `seconds` on a clock that load does not run down. The result cancels it. */
export function fairTimer(seconds: number, off: OffClock, expire: () => void): () => void {
  const { starvedMs, waitedMs = () => 0 } = off;
  const limitMs = seconds * 1000;
  const before = { now: performance.now(), starved: starvedMs(), waited: waitedMs() };
  const check = () => {
    const starved = Math.min(starvedMs() - before.starved, (maxStretch - 1) * limitMs);
    const left = limitMs + starved + waitedMs() - before.waited - (performance.now() - before.now);
    if (left <= 0) expire();
    else timer = setTimeout(check, Math.max(left, 50));
  };
  let timer = setTimeout(check, limitMs);
  return () => clearTimeout(timer);
}
