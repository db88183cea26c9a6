"""The same work in Inspect AI: a tool-calling loop over bash, with default settings.

The argument is the number of attempts. It prints how many of them passed.
"""

import sys
from collections.abc import Callable

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.scorer import Score, Target, accuracy, scorer
from inspect_ai.solver import TaskState, generate, use_tools
from inspect_ai.tool import bash
from inspect_ai.util import sandbox
from inspect_ai.util._sandbox.docker import prereqs


async def any_version(*_: object, **__: object) -> None:
    """Debian's engine is older than Inspect asks for, and conda-forge's Compose states none."""


@scorer(metrics=[accuracy()])
def last_command_ran() -> Callable:
    async def score(state: TaskState, target: Target) -> Score:
        return Score(value=(await sandbox().exec(["test", "-e", "/tmp/done"])).success)

    return score


prereqs.validate_version = any_version
task = inspect_ai.Task(
    dataset=[Sample(input=f"Attempt {number}") for number in range(int(sys.argv[1]))],
    solver=[use_tools(bash()), generate()],
    scorer=last_command_ran(),
    sandbox=("docker", "compose.yaml"),
)
[log] = inspect_ai.eval(task, model="openai-api/scripted/model", display="none")
if log.status != "success":
    sys.exit(f"The run failed: {log.error}")
[score] = log.results.scores
print(round(score.metrics["accuracy"].value * score.scored_samples))
