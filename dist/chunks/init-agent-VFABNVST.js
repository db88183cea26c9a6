import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
import{a as g,c as h,d as y}from"./chunk-TY43XARG.js";import"./chunk-C3QFAZQ5.js";import"./chunk-TWQEGKID.js";import{b as c}from"./chunk-QTJ4T725.js";import{a as d}from"./chunk-56BK3CQT.js";import"./chunk-X3FFY2V2.js";import{a as u}from"./chunk-WK3IVEKK.js";import"./chunk-JMO47GPB.js";import"./chunk-HB36E7YY.js";import"./chunk-6DCPHA26.js";import"./chunk-ZAKN7MYX.js";import"./chunk-6D4FY3HF.js";import"./chunk-SDUEMPKS.js";import"./chunk-YSMP5TDN.js";import"./chunk-HM6IV6PY.js";import"./chunk-2TSTTVRR.js";import"./chunk-WTLG7KZZ.js";import"./chunk-UR5AS7CP.js";import"./chunk-GMGZBEVU.js";import"./chunk-BD77GPIB.js";import"./chunk-33JPXRMC.js";import"./chunk-MBLGOC26.js";import"./chunk-P4MXMWZV.js";import"./chunk-FK44EA3K.js";import"./chunk-VNY5W6JJ.js";import"./chunk-F3P2TLLD.js";import"./chunk-PQMS6I6Q.js";import"./chunk-RT53TQ2E.js";import"./chunk-PERMZHZG.js";import{a as p}from"./chunk-XNGM4SDT.js";import"./chunk-24WVLVZV.js";import{a as f}from"./chunk-VTR57BO7.js";import"./chunk-E4J6ZCX2.js";import"./chunk-MHFMQTI2.js";import"./chunk-RHOW2YES.js";import{a}from"./chunk-SPWB5ZOD.js";import"./chunk-OX2GNAQO.js";import{resolve as q}from"node:path";var w=`kind: agentless
model: gpt-4o-mini
# Each is none, full, lexical, embeddings or ast.
retrieval: { paper: full, code: ast }
limits: { usd: 1, time: 30m }
`;var A=`kind: command
# Run by bash in the source root. This folder is at /agent, read-only.
run: python3 /agent/solve.py
# model: gpt-4o-mini
# Its own packages are installed in /agent-env. Run /agent-env/bin/python to use them.
# environment: { pip: [openai==2.6.1] }
limits: { usd: 1, time: 30m }
`;var b=`kind: loop
model: gpt-4o-mini
prompting: react # or planning, mlagentbench
memory: full # or window, summary
tools: [shell, read_file, read_lines, write_file, edit_file]
# instructions: Run the experiments before you finish.
limits: { usd: 1, time: 30m, steps: 50 }
`;var k=`"""A first agent: it has a model rewrite each file that holds a masked function."""

import json
import os
import re
import urllib.request
from pathlib import Path


def ask(question: str) -> str:
    """Calls the model through Lacuna's gateway, which holds the real key."""
    message = {"role": "user", "content": question}
    request = urllib.request.Request(
        f"{os.environ['OPENAI_BASE_URL']}/chat/completions",
        data=json.dumps({"model": os.environ["LACUNA_MODEL"], "messages": [message]}).encode(),
        headers={
            "Authorization": f"Bearer {os.environ['OPENAI_API_KEY']}",
            "Content-Type": "application/json",
        },
    )
    with urllib.request.urlopen(request) as reply:
        return json.load(reply)["choices"][0]["message"]["content"] or ""


def main() -> None:
    prompt = Path(os.environ["LACUNA_PROMPT"]).read_text()
    paper = Path("/task/paper.md")
    context = f"{prompt}\\n\\n{paper.read_text() if paper.exists() else ''}"
    for file in sorted(Path().rglob("*.py")):
        code = file.read_text(errors="replace")
        if str(file) not in prompt or "raise NotImplementedError" not in code:
            continue
        if not os.environ["LACUNA_MODEL"]:
            print(f"{file} has a function to write. Name a model in agent.yml.")
            continue
        reply = ask(f"{context}\\n\\nReply with all of {file}, completed, in one block:\\n\\n{code}")
        block = re.search(r"\`\`\`\\w*\\n(.*)\`\`\`", reply, re.DOTALL)
        if block:
            file.write_text(block[1])


main()
`;var N=new Map([["command",{yaml:A,files:{"solve.py":k}}],["loop",{yaml:b,files:{}}],["agentless",{yaml:w,files:{}}]]);async function _({name:e,kind:o,model:t,out:n,root:l}){let r=N.get(o);if(!r)throw new a(`--kind: must be ${[...N.keys()].join(" or ")}.`);if(c.some(s=>s===e))throw new a(`${e} is a built-in agent's name. Choose another.`);let i=g(q(l,n),e),m=t===void 0?null:p(d,t,"--model"),v=r.yaml.replace(/^(# )?model: .*/m,s=>m?`model: ${JSON.stringify(m)}`:s),x={...r.files,"agent.yml":await y("agent",i,l)+v};return await h(i,x),i}async function H(e,o){let t=await _({...o,name:e,root:process.cwd()}),n=f(t);u(o,{folder:t},()=>`Wrote ${n}. Try it: lacuna run --agent ${n} --task bm25`)}export{H as agent};
