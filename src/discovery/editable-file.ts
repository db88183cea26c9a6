import { writeWhole } from "../catalog/stored-file.js";
import { toYaml } from "../catalog/yaml-file.js";

/** Writes YAML that a researcher is meant to edit, under some lines of advice. */
export function writeEditable(file: string, advice: string[], value: object): Promise<void> {
  const comments = advice.map((line) => `# ${line}\n`).join("");
  return writeWhole(file, comments + toYaml(value, 100));
}
