import type { z } from "zod";
/** YAML that `readYaml` reads back as the same value. */
export declare function toYaml(value: unknown, lineWidth?: number): string;
/** Reads one YAML document, unchecked. An empty file is an empty mapping. */
export declare function readYaml(file: string): Promise<unknown>;
/** Reads a YAML file and checks it, reporting every problem at once. */
export declare function readYamlFile<T>(file: string, schema: z.ZodType<T>): Promise<T>;
