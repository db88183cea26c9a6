import { closest, distance } from "fastest-levenshtein";

const maxTypedLength = 300;

/** " Did you mean X?" for the nearest plausible candidate, or nothing. */
export function didYouMean(typed: string, candidates: readonly string[]): string {
  if (candidates.length === 0 || typed.length > maxTypedLength) return "";
  // macOS stores é as two characters, and keyboards type one. Both look the same in a message.
  const composed = typed.normalize();
  if (candidates.some((it) => it !== typed && it.normalize() === composed)) {
    const form = typed === composed ? "NFD" : "NFC";
    return ` One has that name with its accents in another Unicode form (${form}). Rename it.`;
  }
  const nearest = closest(typed, candidates);
  const plausible = distance(typed, nearest) <= Math.max(2, nearest.length / 2);
  return plausible ? ` Did you mean ${nearest}?` : "";
}
