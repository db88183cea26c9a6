import { expect, test } from "vitest";
import type { Plan } from "../../src/catalog/plan.js";
import { plannedSelections } from "../../src/run/selections.js";

test("verifiers are asked to choose only on masked tasks, since no other kind lets them", () => {
  const kinds = ["masked", "setup", "discovery"];
  const selectors = [{ verifier: "agreement", k: 2, hash: "h" } as const];
  const plan: Plan = {
    format: 1,
    agents: [{ name: "a", hash: "h", kind: "loop", reference: false, selectors }],
    tasks: kinds.map((kind) => ({ name: kind, kind, hash: "h", private: false, seeded: true })),
    attempts: kinds.flatMap((task) =>
      [1, 2].map((attempt) => ({ key: task + attempt, agent: "a", task, masked: ["f"], attempt })),
    ),
  };
  expect(plannedSelections(plan).map(({ task }) => task)).toEqual(["masked"]);
});
