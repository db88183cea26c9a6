import { digest } from "./digest.js";
import { InputError } from "./input-error.js";

type Mapping = Record<string, unknown>;

/** One combination of a sweep's values. */
export interface Variant {
  /** Such as `model=gpt-4o,limits.steps=10`. */
  label: string;
  /** `agent.yml` with those values in place, and no sweep. */
  settings: Mapping;
}

const maxVariants = 64;
const maxKeys = 32;

const keyPath = /^[a-z]\w*(\.[a-z]\w*){0,5}$/i;

/** Every combination, with the first key changing slowest. */
export function variantsOf(
  base: Mapping,
  sweep: Record<string, unknown[]>,
  file: string,
): Variant[] {
  const axes = Object.entries(sweep);
  if (axes.length > maxKeys) {
    throw new InputError(`${file}: sweep: is over the limit of ${maxKeys} keys. Give fewer.`);
  }
  const count = axes.reduce((product, [, values]) => product * values.length, 1);
  if (count > maxVariants) {
    throw new InputError(
      `${file}: sweep: ${count} combinations is over the limit of ${maxVariants}. Give fewer values.`,
    );
  }
  const problems = axes.flatMap(([key, values]) => {
    if (!keyPath.test(key) || /^(kind|sweep)\b/.test(key)) {
      return `${file}: sweep.${key}: cannot be swept. Name a key such as model or limits.steps.`;
    }
    const repeats = new Set(values.map((value) => digest(value))).size < values.length;
    return repeats ? `${file}: sweep.${key}: holds a value twice. Remove one.` : [];
  });
  if (problems.length > 0) throw new InputError(problems);
  return axes.reduce<Variant[]>(
    (variants, [key, values]) =>
      variants.flatMap(({ label, settings }) =>
        values.map((value) => ({
          label: `${label}${label && ","}${key}=${labelOf(value)}`,
          settings: withValue(settings, key.split("."), value),
        })),
      ),
    [{ label: "", settings: base }],
  );
}

/** A word that is safe in a path or an address, and depends on nothing but the value. */
function labelOf(value: unknown): string {
  const text = typeof value === "object" ? JSON.stringify(value) : String(value);
  if (/^[\w.-]{1,40}$/.test(text)) return text;
  const words = text.match(/[\w.]+/g) ?? [];
  return [words.join("-").slice(0, 30), digest(value).slice(0, 6)].filter(Boolean).join("-");
}

function withValue(mapping: Mapping, [key = "", ...rest]: string[], value: unknown): Mapping {
  const inner = typeof mapping[key] === "object" ? (mapping[key] as Mapping | null) : null;
  return { ...mapping, [key]: rest.length > 0 ? withValue(inner ?? {}, rest, value) : value };
}
