import { type Body, startScriptedModel } from "../../tests/support/scripted-model.js";

export interface Work {
  attempts: number;
  commands: number;
}

/** What the command numbered `number` prints. Its own text does not hold this. */
const outputOf = (number: number) => `ran-${number}`;

function commandOf(number: number, last: boolean): string {
  const echo = `echo ran-$((${number}))`;
  if (!last) return echo;
  // Each submission is different and correct, so Lacuna grades each in full, on both seeds.
  // The peers have no model.py, and look only for /tmp/done.
  const loss = "sum((a - b) ** 2 for a, b in zip(predicted, wanted)) \\/ len(wanted)";
  const edit = `sed -i 's/raise NotImplementedError/_ = ${number}; return ${loss}/' model.py`;
  return `touch /tmp/done; ${edit}; ${echo}`;
}

/** How many of a conversation's commands came back with the output that they should have. */
function countRan(calls: Body[], outputs: Body[]): number {
  return calls.filter((call, index) => {
    const number = Number(/ran-\$\(\((\d+)/.exec(call.function.arguments)?.[1]);
    return JSON.stringify(outputs[index]?.content ?? "").includes(outputOf(number));
  }).length;
}

/** The model for one run. It answers at once, and counts the commands that were really run. */
export async function startWork({ commands }: Work) {
  let ran = 0;
  // No run repeats a command of an earlier one, so nothing that a harness caches can be reused.
  const first = Date.now() * 1000;
  const model = await startScriptedModel(({ body, index }) => {
    const messages: Body[] = body.messages;
    const outputs = messages.filter(({ role }) => role === "tool");
    const { name, parameters } = body.tools
      .map((tool: Body) => tool.function)
      .find((tool: Body) => ["bash", "shell"].includes(tool.name));
    if (outputs.length < commands) {
      const command = commandOf(first + index, outputs.length === commands - 1);
      return { toolCalls: [{ name, arguments: { [parameters.required[0]]: command } }] };
    }
    const calls = messages.flatMap((message) => message.tool_calls ?? []);
    ran += countRan(calls, outputs);
    return name === "bash" ? "Done." : { toolCalls: [{ name: "final_answer", arguments: {} }] };
  });
  const env = {
    OPENAI_BASE_URL: model.url,
    OPENAI_API_KEY: "sk-benchmark",
    SCRIPTED_BASE_URL: model.url,
    SCRIPTED_API_KEY: "sk-benchmark",
  };
  return { env, commandsRan: () => ran, close: model.close };
}
