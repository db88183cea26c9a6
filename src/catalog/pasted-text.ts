const substitutes = [
  { pattern: /\u00a0/, name: "a non-breaking space", remedy: "type a plain one" },
  { pattern: /[“”‘’]/, name: "curly quotes", remedy: "type straight ones" },
  { pattern: /(?<!\S)[–—−]\w/, name: "a long dash", remedy: "type - or --" },
];

/** What a web page or a word processor has put in place of code's characters, with its remedy. */
export function pastedCharacter(code: string): string | undefined {
  const found = substitutes.find(({ pattern }) => pattern.test(code));
  return found && `has ${found.name}: ${found.remedy}.`;
}
