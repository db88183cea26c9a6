import { type Span, type Text, text } from "./document.js";
import type { Interval } from "./interval.js";
import { plainLine } from "./plain-text.js";
import type { Score } from "./scores.js";

/** Stands in a table for a statistic that is undefined. */
export const UNDEFINED = "–";

const MAX_NAME = 80;
const grouped = new Intl.NumberFormat("en-US");

/** A name or a line that a stranger wrote, cut to a length that a table can hold. */
export function quoted(value: string, maxLength = MAX_NAME): Span {
  return { untrusted: plainLine(value, maxLength) };
}

/** The first few of some strangers' names, and how many more there are. */
export function quotedList(values: string[], most = 3): Span[] {
  const shown = values.slice(0, most).flatMap((value) => [", ", quoted(value)]);
  const more = values.length > most ? [` and ${whole(values.length - most)} more`] : [];
  return [...shown.slice(1), ...more];
}

/** An agent's name, marked if it is a reference agent. */
export function agentName(agent: { name: string; reference: boolean }): Text {
  return text`${quoted(agent.name)}${agent.reference ? " (reference)" : ""}`;
}

/** 1,234. */
export function whole(value: number): string {
  return grouped.format(value);
}

/** "1 task", "2 tasks". */
export function counted(count: number, noun: string): string {
  return `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A share as a percentage. Only all or nothing reads as 100% or 0%. */
export function percent(share: number | null | undefined): string {
  if (share === null || share === undefined) return UNDEFINED;
  if (share > 0 && share < 0.0005) return "<0.1%";
  if (share < 1 && share >= 0.9995) return ">99.9%";
  return `${Number((share * 100).toFixed(1))}%`;
}

/** A score, or its two bounds where coverage is missing. */
export function bounds({ lower, upper }: Score): string {
  return lower === upper ? percent(lower) : `${percent(lower)} to ${percent(upper)}`;
}

/** An interval in whole percent, rounded outwards. */
export function range({ low, high }: Interval): string {
  return `${Math.floor(low * 100 + 1e-9)}–${Math.ceil(high * 100 - 1e-9)}%`;
}

/** A difference of two shares in percentage points, with its sign. */
export function points(difference: number): string {
  const size = Math.abs(difference * 100);
  if (size === 0) return "0";
  return `${difference > 0 ? "+" : "-"}${Number(size < 0.1 ? size.toPrecision(1) : size.toFixed(1))}`;
}

/** A p-value, cut and not rounded so that it stays on its side of 0.05. */
export function pValue(value: number): string {
  return value < 0.001 ? "p < 0.001" : `p = ${Math.floor(value * 1000) / 1000}`;
}

/** Dollars, to the cent unless that would hide the amount. */
export function dollars(usd: number | null): string {
  if (usd === null) return UNDEFINED;
  if (usd > 0 && usd < 0.0001) return "<$0.0001";
  const digits = usd > 0 && usd < 0.01 ? 4 : 2;
  return `$${usd.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits })}`;
}

/** Bytes in powers of 1,024, written as settings are: 1.5G. */
export function byteSize(bytes: number): string {
  const power = [3, 2].find((it) => bytes >= 1024 ** it) ?? 1;
  return `${Number((bytes / 1024 ** power).toFixed(1))}${"KMG"[power - 1]}`;
}

/** A time in its two largest units. */
export function duration(seconds: number | null): string {
  if (seconds === null) return UNDEFINED;
  if (seconds < 10) return `${Number(seconds.toFixed(1))}s`;
  const rounded = Math.round(seconds);
  if (rounded < 60) return `${rounded}s`;
  if (rounded < 3600) return `${Math.floor(rounded / 60)}m ${rounded % 60}s`;
  const minutes = Math.round(rounded / 60);
  return `${whole(Math.floor(minutes / 60))}h ${minutes % 60}m`;
}
