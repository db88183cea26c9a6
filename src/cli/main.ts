#!/usr/bin/env node
import { CommanderError } from "commander";
import { InputError, messageOf } from "../catalog/input-error.js";
import { isDiskFull } from "../catalog/stored-file.js";
import { plainText } from "../report/plain-text.js";
import { program } from "./program.js";

const pathProblems: Record<string, string> = {
  EACCES: "permission denied. Give this user access to it.",
  EISDIR: "is a folder, where a file belongs. Move it away.",
  ENOTDIR: "has a file where a folder belongs. Move that away.",
};

// A reader such as `head` may leave early.
process.stdout.on("error", () => process.exit());

try {
  await program.parseAsync();
} catch (error) {
  const { code = "", path, syscall } = error as NodeJS.ErrnoException;
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (path && code in pathProblems) {
    console.error(plainText(`${path}: ${pathProblems[code]}`));
    process.exitCode = 2;
  } else if (syscall && isDiskFull(error)) {
    const place = path ? `${path}: the disk` : "The disk of the results or of the cache";
    console.error(plainText(`${place} is full. Finished work is kept: make room, and run again.`));
    process.exitCode = 1;
  } else {
    const detail = process.env.LACUNA_DEBUG && error instanceof Error ? error.stack : undefined;
    console.error(plainText(detail ?? messageOf(error)));
    process.exitCode = error instanceof InputError ? 2 : 1;
  }
}
