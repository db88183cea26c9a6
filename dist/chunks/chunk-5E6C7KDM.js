import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
import{a as m,c as x,d as _,f as b}from"./chunk-2TSTTVRR.js";import{b as w}from"./chunk-ENTSTBYJ.js";import{b as y}from"./chunk-33JPXRMC.js";import{a,d as g}from"./chunk-L7R42XBS.js";import{a as f}from"./chunk-XNGM4SDT.js";import{a as h,b as d}from"./chunk-E4J6ZCX2.js";import{a as c,c as p}from"./chunk-SPWB5ZOD.js";var v='Write two Python files, and any modules that they need. `plan.json` holds the plan.\n\n`experiment.py` defines, at its top level, every function that the plan names.\n\n- For each arm, `run_<arm>(sample, seed)` measures one sample and returns a dict with a finite\n  number for each of the plan\'s metrics. It may add other JSON values.\n- Take all randomness from `seed`. Each arm gets the same seeds, so samples are paired. The same\n  seed and model replies must give the same decisions and requests: use no clock or threads.\n- An arm must execute its `uses`, and one with a treatment must also execute that and the plan\'s\n  `action`. It must call each of its `models` and no other. Models are at `$OPENAI_BASE_URL`, with\n  the key `$OPENAI_API_KEY`. There is no other network.\n- A treatment acts only through what its function returns. The audit replaces that value with the\n  plan\'s `off`. The code must still run, and the values that `action` returns, or the requests to\n  models, must change.\n\n`run.py` is given. `python3 run.py` runs each arm in a process of its own, for as many samples as\nthe plan gives `$PILOT_MODE`, and writes `rows.jsonl`: one `{"arm", "sample", ...}` a line. Arms\nshare no files with each other or with the analysis. Then it runs `analyze.py`.\n\n`analyze.py` reads `rows.jsonl`, calls no model, and writes three files.\n\n- `results.json`: `{"means": {ARM: {METRIC: mean}}}`, unrounded, with further keys for every other\n  number that the report states, parameters included.\n- `claims.json`: `{"conclusion": C, "tests": [{"metric", "treatment", "baseline", "p"}], "calls":\n  {ARM: {MODEL: count}}}`. `calls` counts answered model calls; return each sample\'s count in its\n  row. C is `support` or `refute` if the plan\'s test has p < alpha, by the direction of the\n  difference, and otherwise `inconclusive`. A null result is as good as any other.\n- `report.md`: a title, `## Method`, in enough detail to write the code again, and `## Results`.\n  Format every number from the results, and state each parameter under Method. Name only models\n  that were called. Call a difference significant only if a test in `claims.json` shows it.\n\nTests are two-sided, on the differences between paired samples. `paired_t` is Student\'s t.\n`paired_bootstrap` draws 10,000 resamples of the differences: p is twice the smaller of the shares\nof means that are <= 0 and >= 0, and at most 1. If every difference is 0, p is 1.\n';var E=`"""Runs the experiment in plan.json: every arm, then analyze.py. \`run.py ARM\` runs one arm."""

from __future__ import annotations

import hashlib
import importlib
import json
import math
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

PLAN = json.loads(Path("plan.json").read_text(encoding="utf-8"))
MODE = os.environ.setdefault("PILOT_MODE", "MINI_PILOT")
SEED = os.environ.setdefault("SEED", "0")
ROWS = Path("rows.jsonl")


def seed_of(sample: int) -> int:
    """The same in every arm, and new in each mode, so that a pilot's luck is not counted again."""
    return int(hashlib.sha256(f"{SEED} {MODE} {sample}".encode()).hexdigest()[:8], 16)


def plain(value: Any) -> Any:  # noqa: ANN401
    """NumPy's and PyTorch's values, as JSON can hold them."""
    return value.tolist()


def run_arm(arm: str) -> None:
    measure = getattr(importlib.import_module("experiment"), f"run_{arm}")
    with ROWS.open("a", encoding="utf-8") as rows:
        for sample in range(PLAN["samples"][MODE]):
            row = {**measure(sample, seed_of(sample)), "arm": arm, "sample": sample}
            for name in (metric["name"] for metric in PLAN["metrics"]):
                if name not in row or not math.isfinite(row[name]):
                    raise ValueError(f"run_{arm} returned no finite number for {name}")
                row[name] = float(row[name])
            print(json.dumps(row, allow_nan=False, default=plain), file=rows, flush=True)


def run_all() -> None:
    ROWS.write_text("")
    for step in [*([__file__, arm["name"]] for arm in PLAN["arms"]), ["analyze.py"]]:
        code = subprocess.call([sys.executable, *step])
        if code != 0:
            sys.exit(code)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        run_arm(sys.argv[1])
    else:
        run_all()
`;var z=v,D="experiment.py",L="analyze.py",C="python3 run.py";function F(e){return new Map([["run.py",E],["plan.json",`${JSON.stringify(e,null,2)}
`]])}function J(e){return y(Object.fromEntries(e))}var A=2**16;async function u(e,n,t){let s=(await e.read(n,t).catch(o=>{throw o instanceof w?new a(`${n} cannot be read: ${o.message}`):o})).toString();if(s.trim()==="")throw new a(`${n} is empty`);return s}function O(e,n,t){try{return f(e,d(n,{values:1e5}),t)}catch(r){throw r instanceof c?new a(r.problems.slice(0,3).join(" ")):r instanceof h?new a(`${t} ${r.message}`):new a(`${t} is not valid JSON: ${p(r)}`)}}function S(e){return e.trim().split(`
`).map(t=>O(x,t,m.rows))}async function K(e,{metrics:n},t,r){let s=S(await u(e,m.rows)),o=(i,l)=>i.arm===t&&i.sample===l&&n.every(({name:T})=>Number.isFinite(i[T]));if(s.length===r&&s.every(o))return s;throw new a(`The arm ${t} did not give one whole row for each of ${r} samples`)}function U(e){return e.map(n=>`${JSON.stringify(n)}
`).join("")}async function V(e,n){let t=async(i,l)=>O(i,await u(e,l),l),r=await t(_,m.results),s=await t(b,m.claims),o=await u(e,m.report,A);try{g(r)}catch(i){throw new a(`${m.results} ${p(i)}`)}return{rows:n,results:r,claims:s,report:o}}export{z as a,D as b,L as c,C as d,F as e,J as f,u as g,O as h,S as i,K as j,U as k,V as l};
