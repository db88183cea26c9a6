import { InputError } from "../catalog/input-error.js";

/** The two halves of `file::Qualified.name`. */
export function splitId(id: string): { file: string; name: string } {
  const at = id.lastIndexOf("::");
  if (at <= 0 || at + 2 === id.length) {
    throw new InputError(`${id} is not a function id. Write it as file.py::Class.method.`);
  }
  return { file: id.slice(0, at), name: id.slice(at + 2) };
}

/** A qualified name without the number of its definition: `Model.fit`, for `Model.fit#2`. */
export function unnumbered(name: string): string {
  return name.replace(/#\d+$/, "");
}

/** A function's name as its `def` has it: `fit`, for `Model.fit#2`. */
export function bareName(name: string): string {
  return unnumbered(name).replace(/^.*\./, "");
}
