"""The least that a Harbor agent can be: a tool-calling loop over the environment's exec."""

import json
import os

import httpx
from harbor.agents.base import BaseAgent
from harbor.environments.base import BaseEnvironment
from harbor.models.agent.context import AgentContext

BASH = {
    "name": "bash",
    "description": "Run a command.",
    "parameters": {
        "type": "object",
        "properties": {"command": {"type": "string"}},
        "required": ["command"],
    },
}

# Harbor's own agents call models through LiteLLM, whose import would add to Harbor's time.
client = httpx.AsyncClient(base_url=os.environ["OPENAI_BASE_URL"], timeout=None, trust_env=False)


async def ask(messages: list[dict]) -> dict:
    tools = [{"type": "function", "function": BASH}]
    body = {"model": "model", "messages": messages, "tools": tools}
    response = await client.post("chat/completions", json=body)
    return response.raise_for_status().json()["choices"][0]["message"]


class Loop(BaseAgent):
    @staticmethod
    def name() -> str:
        return "loop"

    def version(self) -> str:
        return "1"

    async def setup(self, environment: BaseEnvironment) -> None:
        """The loop runs on the host, so there is nothing to install."""

    async def run(
        self, instruction: str, environment: BaseEnvironment, context: AgentContext
    ) -> None:
        messages = [{"role": "user", "content": instruction}]
        while (reply := await ask(messages)).get("tool_calls"):
            messages.append(reply)
            for call in reply["tool_calls"]:
                command = json.loads(call["function"]["arguments"])["command"]
                result = await environment.exec(command)
                output = result.stdout or ""
                messages.append({"role": "tool", "tool_call_id": call["id"], "content": output})
