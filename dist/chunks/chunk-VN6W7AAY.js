import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
import{a as Ne,b as K,c as Oe,d as J,h as V,j as Pe,k as Ee,l as Re}from"./chunk-GUOQOXGS.js";import{b as O,c as q}from"./chunk-UO3FKAF6.js";import{a as ue,b as me}from"./chunk-435WM7FX.js";import{a as E,b as $e,c as je}from"./chunk-DHSN66U6.js";import{a as T,b as L,c as ye,d as S,e as $,g as be,h as ke,k as Me,l as ve,m as Te,n as Se}from"./chunk-Q6UTUJLW.js";import{c as he,d as ge,f as G}from"./chunk-P5NG7KJ6.js";import{b as de}from"./chunk-J3J6DFSJ.js";import{a as xe}from"./chunk-KXZLMMOW.js";import{a as pe}from"./chunk-CB6ZL6VO.js";import{a as oe,c as ie,l as ae,m as D,o as ce,p as le,q as fe,w as N,x as W,y as we}from"./chunk-57AF7UFU.js";import{d as I,e as P}from"./chunk-WGGO7KZY.js";import{o as _e}from"./chunk-76D2ZJY2.js";import{f as v}from"./chunk-N5HBYWM6.js";import{h as re}from"./chunk-BD77GPIB.js";import{b as se}from"./chunk-24WVLVZV.js";var Be=10;function Fe(t,e,n){let s=[];t.seed!==e.seed&&s.push(`it is for seed ${t.seed}, not ${e.seed}`);let r=new Map(Object.entries(t.experiments));for(let[c,d]of Object.entries(e.experiments)){let i=r.get(c),l=i?at(i,d,n):"it has no results";l&&s.push(`in ${c}, ${l}`)}for(let[c,d]of Object.entries(e.executedBy)){let[i,l]=[t.executedBy[c]??[],d].map(u=>u.toSorted().join(", "));i!==l&&s.push(`${c} is executed by ${l}, not by ${i||"nothing"}`)}if(s.length===0)return null;let o=s.length>3?`; and ${s.length-3} more`:"";return`gold.json${t.taskHash===e.taskHash?"":" is out of date and"} does not match: ${s.slice(0,3).join("; ")}${o}. Record it again with lacuna gate --record.`}function at(t,e,n){let s=S(T(t.metrics,e.metrics,n,e.floors));if(s)return $(s);let r=new Map(Object.entries(e.floors));for(let[o,a]of Object.entries(t.floors))if(a>Math.max(Be*(r.get(o)??0),ct(o,e)))return`the floor of ${o} is ${a}, far above what rounding explains`;for(let[o,a]of Object.entries(e.metrics)){if(typeof a!="number")continue;let[c=0,d=0]=[t,e].map(({floors:i})=>ye(o,a,n,i));if(d>Be*c)return`the floor of ${o} is too low for its rounding`}return null}function ct(t,{metrics:e}){let n=e[t];return Math.max(be,typeof n=="number"?Math.min(1e-7,Math.abs(n)/1e3):0)}function Ae({experiments:t,tolerance:e},n){return t.flatMap(({id:s,published:r={}})=>{let{metrics:o={},floors:a={}}=n.experiments[s]??{};return T(r,o,{...e,ignore:[]},a).filter(({expected:c,excess:d})=>c!==void 0&&d>1).map(c=>{let d=c.actual===void 0?se(c.metric,Object.keys(o))||" Name a metric that it reports.":" Fix the experiment, or remove the number from published.";return`Gold misses the published number in ${s}: ${$(c)}.${d}`})})}var H=`"""What the gate's instrumented functions call. It runs in the task's Python, whatever its age."""

from __future__ import annotations

import functools
import hashlib
import inspect
import os
import pickle
import random
import sys
import threading
import types
from collections.abc import Callable, Iterator
from typing import Any

MARKS = "/task/marks"
NOTES = "/task/notes"
MAX_NOTES_BYTES = 2**25
MAX_OBJECTS = 400
MAX_ITEMS = 64

# "detect" marks the functions that draw. "record" notes where each call leaves each generator.
# Anything else is a salt: calls draw from other streams, and leave the generators as recorded.
MODE = os.environ.get("LACUNA_PROBE", "detect")

_marked: set[str] = set()
_calls: dict[str, int] = {}
_local = threading.local()


def mark(name: str) -> None:
    if name not in _marked:
        _marked.add(name)
        with open(MARKS, "a") as file:
            file.write(name + "\\n")


def _epsilon(value: object) -> float:
    """The rounding step of a float, array or tensor. Zero for anything else."""
    kind = "float64" if type(value) is float else str(getattr(value, "dtype", ""))
    return {"float64": 2.0**-52, "float32": 2.0**-23}.get(kind.split(".")[-1], 0.0)


def nudge(steps: int, value: Any) -> Any:  # noqa: ANN401
    """The value, off by the few rounding steps that another order of operations would cost."""
    epsilon = _epsilon(value)
    return value * (1 + steps * epsilon) if epsilon else value


def _is_quantity(value: Any) -> bool:  # noqa: ANN401
    if isinstance(value, dict):
        return any(map(_is_quantity, value.values()))
    if isinstance(value, (list, tuple)):
        return any(map(_is_quantity, value))
    if type(value) is float:
        return 0 < abs(value) < float("inf")
    return _epsilon(value) > 0 and bool(abs(value).sum() > 0)


def quantity(name: str, value: object) -> object:
    """Marks an output that halving would really change: not a flag, a label or zero."""
    if name not in _marked and _is_quantity(value):
        mark(name)
    return value


class Stream:
    """One generator of random, NumPy or PyTorch, whose state is read and set as bytes."""

    def __init__(self, kind: str, generator: Any) -> None:  # noqa: ANN401
        self.kind = kind
        self.generator = generator
        self.entry = self.start = b""

    def read(self) -> bytes:
        if self.kind == "torch":
            return bytes(self.generator.get_state().tolist())
        if self.kind == "random":
            return pickle.dumps(self.generator.getstate())
        if self.kind == "legacy":
            return pickle.dumps(self.generator.get_state(legacy=False))
        return pickle.dumps(self.generator.state)

    def write(self, state: bytes) -> None:
        if self.kind == "torch":
            self.generator.set_state(self.generator.get_state().new_tensor(list(state)))
        elif self.kind == "random":
            self.generator.setstate(pickle.loads(state))
        elif self.kind == "legacy":
            self.generator.set_state(pickle.loads(state))
        else:
            self.generator.state = pickle.loads(state)

    def enter(self) -> None:
        self.entry = self.start = self.read()
        if MODE in ("detect", "record"):
            return
        seed = int.from_bytes(_key(self.entry + MODE.encode())[:4], "big")
        if self.kind == "torch":
            self.generator.manual_seed(seed)
        elif self.kind == "bits":
            self.generator.state = type(self.generator)(seed).state
        else:
            self.generator.seed(seed)
        self.start = self.read()

    def leave(self, name: str) -> None:
        state = self.read()
        drew = state != self.start
        if drew:
            mark(name)
        if MODE == "record" and drew:
            with open(NOTES, "ab") as file:
                if file.tell() < MAX_NOTES_BYTES:
                    file.write(pickle.dumps((self.kind, _key(self.entry), state)))
        elif MODE not in ("detect", "record"):
            # Without a note, the run has already left the original's path, and goes its own way.
            self.write(_notes()[1].get(_key(self.entry), state if drew else self.entry))


def _key(state: bytes) -> bytes:
    return hashlib.sha256(state).digest()


@functools.lru_cache(maxsize=None)
def _notes() -> tuple[set[str], dict[bytes, bytes]]:
    """The kinds of generator that the recorded run drew from, and the state after each state."""
    kinds, after = set(), {}
    with open(NOTES, "rb") as file:
        while file.peek(1):
            kind, key, state = pickle.load(file)
            kinds.add(kind)
            after[key] = state
    return kinds, after


@functools.lru_cache(maxsize=None)
def _kind_of(cls: type) -> str | None:
    if issubclass(cls, random.Random):
        return None if issubclass(cls, random.SystemRandom) else "random"
    names = {(str(base.__module__).split(".")[0], base.__name__) for base in cls.__mro__}
    kinds = {
        ("numpy", "RandomState"): "legacy",
        ("numpy", "BitGenerator"): "bits",
        ("numpy", "Generator"): "wrapper",
        ("torch", "Generator"): "torch",
    }
    return next((kind for name, kind in kinds.items() if name in names), None)


def _inside(value: object, names: set[str]) -> list[object]:
    if isinstance(value, (types.MethodType, types.BuiltinMethodType)):
        return [value.__self__]
    if isinstance(value, (types.ModuleType, type)):
        return [item for item in map(vars(value).get, names) if item is not None]
    if isinstance(value, dict):
        value = list(value.values()) if len(value) <= MAX_ITEMS else []
    if isinstance(value, (list, tuple)):
        return list(value) if len(value) <= MAX_ITEMS else []
    slots = [it for it in vars(type(value)).values() if type(it) is types.MemberDescriptorType]
    found = [getattr(value, slot.__name__, None) for slot in slots]
    return [*getattr(value, "__dict__", {}).values(), *found, type(value)]


def _streams(roots: list[object], names: set[str]) -> dict[int, Stream]:
    """The libraries' own generators, and the nearest of those that \`roots\` lead to."""
    pending = [
        random.random.__self__,
        getattr(sys.modules.get("numpy.random.mtrand"), "_rand", None),
        getattr(sys.modules.get("torch"), "default_generator", None),
        *getattr(sys.modules.get("torch.cuda"), "default_generators", ()),
        *roots,
    ]
    wanted = None if MODE in ("detect", "record") else _notes()[0]
    streams, seen = {}, set()
    for value in pending:
        if type(value) in (float, int, str, bool, types.FunctionType) or id(value) in seen:
            continue
        seen.add(id(value))
        kind = _kind_of(type(value))
        if kind == "wrapper":
            pending.append(value.bit_generator)
        elif kind and (wanted is None or kind in wanted):
            streams[id(value)] = Stream(kind, value)
        elif not kind and len(seen) < MAX_OBJECTS:
            try:
                pending.extend(_inside(value, names))
            except Exception:  # An object that resists being looked into is passed over.
                continue
    return streams


def _active() -> dict[str, dict[int, Stream]]:
    return _local.__dict__.setdefault("active", {})


def before_seeding(name: str) -> dict[int, bytes]:
    return {key: stream.read() for key, stream in _active().get(name, {}).items()}


def after_seeding(name: str, before: dict[int, bytes], result: object) -> object:
    """Takes in a generator that the function has just made or seeded for itself."""
    streams = _active().get(name)
    if streams is not None:
        for key, stream in {**_streams([result], set()), **streams}.items():
            if stream.read() != before.get(key):
                stream.enter()
                streams[key] = stream
    return result


def _names_in(code: types.CodeType) -> set[str]:
    inner = [_names_in(it) for it in code.co_consts if isinstance(it, types.CodeType)]
    return set(code.co_names).union(*inner)


def _surroundings(function: types.FunctionType, names: set[str]) -> list[object]:
    scope = list(function.__globals__.items())
    near = [value for key, value in scope if key in names or _kind_of(type(value))]
    for cell in function.__closure__ or ():
        try:
            near.append(cell.cell_contents)
        except ValueError:  # The variable has no value yet.
            continue
    return [*near, function.__defaults__, function.__kwdefaults__]


def watch(name: str, likely: bool) -> Callable:
    """A decorator. To detect draws cheaply, a busy function that is not \`likely\` is sampled."""

    def decorate(function: types.FunctionType) -> Callable:
        names = _names_in(function.__code__)

        def watched(step: Callable, roots: list[object]) -> object:
            count = _calls[name] = _calls.get(name, 0) + 1
            skipped = count > (5000 if likely else 200) and count % 101 != 0
            if name in _active() or (MODE == "detect" and (skipped or name in _marked)):
                return step()
            streams = _active()[name] = _streams(roots + _surroundings(function, names), names)
            for stream in streams.values():
                stream.enter()
            try:
                return step()
            finally:
                for stream in _active().pop(name).values():
                    stream.leave(name)

        def call(*args: object, **kwargs: object) -> object:
            return watched(lambda: function(*args, **kwargs), [*args, *kwargs.values()])

        def iterate(*args: object, **kwargs: object) -> Iterator[object]:
            # A generator function is inside itself only between one yield and the next.
            inner = function(*args, **kwargs)
            step = inner.__next__
            while True:
                roots = list(inner.gi_frame.f_locals.values())
                try:
                    item = watched(step, roots)
                except StopIteration as stop:
                    return stop.value
                try:
                    step = functools.partial(inner.send, (yield item))
                except BaseException as error:
                    step = functools.partial(inner.throw, error)

        return functools.wraps(function)(iterate if inspect.isgeneratorfunction(function) else call)

    return decorate
`;var j={module:"/task/probe/lacuna_probe.py",marks:"/task/marks",notes:"/task/notes"};var Ce='__import__("sys").path',R=`__import__("lacuna_probe", "/task/probe" in ${Ce} or ${Ce}.append("/task/probe"))`,dt=/[sS]eed|rng|[rR]andom_?[sS]tate|[gG]enerator|^Random$/,ut=/rand|rng|choice|shuffle|sample|permut|normal|uniform/i;function Ie(t,e){let n=D(t),s=N(n),r=[...e].map(([o,a])=>{let c='__import__("sys").__dict__',d=`__import__("io").open("${j.marks}", "a").write("${a}\\n")`,i=`"lacuna_${a}" in ${c} or ${c}.update(lacuna_${a}=${d})`,l=W(s,o).required("body"),u=l.namedChildren[0];if(fe(u).length>0)return B(u.end,`; ${i}`);let{inline:f,margin:h}=we(n,l);return B(u.start,i+(f?"; ":n.eol+h))});return P(t,r)}function U(t,e){let n=D(t),s=N(n),r=[...e].flatMap(([o,a])=>{let c=W(s,o),d=ut.test(c.text)?"True":"False",{indent:i}=n.logicalLine(c.start),l=`@${R}.watch("${a}", ${d})${n.eol}${i}`,u=Le(c,h=>h.type==="call"&&dt.test(ie(h.field("function")))),f=`${R}.after_seeding("${a}", ${R}.before_seeding("${a}"), `;return[B(c.start,l),...u.flatMap(h=>Y(h,f))]});return P(t,r)}function De(t,e,n){let s=N(D(t)),r=e.flatMap(o=>{let a=W(s,o),c=ve(a,Me(a)).flatMap(({halves:i})=>i??[]),d=Le(a,i=>i.type==="binary_operator"&&i.field("operator")?.type==="-");return[...c,...d.map(i=>i.required("left"))]});return P(t,r.flatMap(o=>Y(o,`${R}.nudge(${n}, `)))}function Ge(t,e,n){return P(t,e.flatMap(s=>Y(s,`${R}.quantity("${n}", `)))}function Le(t,e){let n=[];return oe(t.required("body"),s=>(e(s)&&n.push(s),s.type!=="string"&&s.type!=="decorator")),n}function Y({start:t,end:e},n){return[B(t,`${n}(`),B(e,"))")]}function B(t,e){return{start:t,end:t,text:e}}var Q=2**26,F={NUMBA_DISABLE_JIT:"1",PYTORCH_JIT:"0",TORCHDYNAMO_DISABLE:"1"};function A(t,e,n=Ie){let s=new Map(e.map((o,a)=>[o,`${a}`])),r=[...q(e)].map(([o,a])=>{let c=new Map(a.map(({id:d,name:i})=>[i,s.get(d)??""]));return[o,n(t.get(o)??"",c)]});return{files:new Map(r),env:F,marked(o){let a=new Set(o);return e.filter((c,d)=>a.has(`${d}`))}}}async function We(t){let e=await me(t,j.marks,Q);return[...new Set(e?.split(`
`))].filter(Boolean)}var mt=[7919,104729,15485863,982451653,2038074743],ft=.2,pt=1e-4,ht=1e-5,gt=10;async function qe(t,e){let{task:n,originals:s}=t.workspace,{seed:r,tolerance:o,unseeded:a,functions:c}=n.spec,d=y=>t.mustFinish({experiment:e,...y},"The original code"),{metrics:i,seconds:l}=await d({seed:r,repeat:0});if(L(i,o).length===0)throw new v(`The original code gives no number to grade in ${e.id}. Report a finite number that is not ignored.`);let u=await Promise.all([1,2].map(y=>d({seed:r,repeat:y}))),f=a?[]:mt.map(y=>y+(y===r?1:0)),h=await Promise.all(f.map(async y=>({seed:y,...await d({seed:y})}))),m=await yt(t,e,[{seed:r,metrics:i},...h]),p=y=>T(i,y.metrics,o,m),b=S(u.flatMap(p).map(y=>({...y,excess:y.excess/ft})));if(b)throw new v(`Gold does not reproduce in ${e.id}: on a rerun ${$(b)}, and runs may differ by only a fifth of the tolerance. Seed every generator from SEED, sort file listings, and put timings in tolerance.ignore.`);let w=c.map(({id:y})=>y),{files:g,env:_,marked:k}=A(s,w),M={experiment:e,seed:r,files:g,env:_,probed:!0},{marks:x}=await t.mustFinish(M,"The code, with its functions traced,");return{experiment:e,seed:r,metrics:i,floors:m,seconds:Math.min(l,...u.map(y=>y.seconds)),repeatsOn:h.filter(y=>!S(p(y))).map(y=>y.seed),executes:k(x)}}async function yt(t,e,n){let{task:s,originals:r}=t.workspace,o=new Map(Object.entries(ke(n[0].metrics))),a=u=>typeof u=="number"&&Math.abs(u)<pt,c=n.filter(({metrics:u})=>Object.values(u).some(a)).slice(0,2),d=[...q(s.spec.functions.map(({id:u})=>u))],i=u=>d.map(([f,h])=>{let m=h.map(({name:p})=>p);return[f,De(r.get(f)??"",m,u)]}),l=async({seed:u,metrics:f},h)=>{let m=new Map(i(h)),p=Math.min(s.spec.resources.time,120),b={experiment:e,seed:u,files:m,env:F,probed:!0,seconds:p},w=await t.attempt(b);if(!("failure"in w))for(let[g,_]of o){let[k,M]=[f[g],w.metrics[g]];if(!a(k)||typeof M!="number")continue;let x=Math.abs(M-k);x>ht||o.set(g,Math.max(_,Number((gt*x).toPrecision(2))))}};return await Promise.all(c.flatMap(u=>[l(u,2),l(u,-1)])),Object.fromEntries(o)}function Je({workspace:t},e){let{task:n,machine:s,environment:r}=t,o=e.map(({experiment:c,metrics:d,floors:i,seconds:l})=>[c.id,{metrics:d,floors:i,seconds:Number(l.toPrecision(2))}]),a=n.spec.functions.map(({id:c})=>{let d=e.filter(({executes:i})=>i.includes(c));return[c,d.map(({experiment:i})=>i.id)]});return{format:1,taskHash:n.hash,seed:n.spec.seed,experiments:Object.fromEntries(o),executedBy:Object.fromEntries(a.filter(([,c])=>c.length>0)),machine:s,packages:r.packages}}var bt=["first","second","third"];async function Ve(t,{experiment:e,seed:n}){let{task:s,originals:r}=t.workspace,o=s.spec.functions.map(({id:l})=>l),{files:a,env:c,marked:d}=A(r,O(s.spec,o),U),i={experiment:e,seed:n,files:a,env:c,probed:!0};return d((await t.mustFinish(i,"The code, with its random state watched,")).marks)}async function He(t,e,n){let{files:s,env:r}=A(t.workspace.originals,[e],U),o={...r,LACUNA_PROBE:"record"};for(let a of bt){let c={files:s,env:{...r,LACUNA_PROBE:a},rehearsal:o,probed:!0},d=await t.judge(c,n);if(d.result!=="passed")return`${e} draws random numbers, and a correct body that drew them in another order would fail: with other draws, ${d.evidence}. Pass it the random numbers as arguments, average over more draws, or remove it from functions.`}return null}var kt=24,wt=48,ze=.05,Xe="Report numbers that depend on it more directly, tighten the tolerance, or remove it from functions.";async function Qe(t,e,n){let{file:s,name:r}=pe(e),o=t.workspace.originals.get(s)??"",a=m=>t.judge({files:new Map([[s,m]])},n),c=xe(o,[{name:r,docstring:"original"}]);if((await a(c)).result==="passed")return Ke("The experiments pass when it only raises NotImplementedError. Let its exception through, or remove it from functions.");let d=!1;for(let{description:m,source:p}of Se(o,r)){let{result:b}=await a(p);if(b==="passed")return Ke(`The experiments pass when its body is "${m}". ${Xe}`);d||=b==="caught"}let i=Te(o,r,"gate"),l=new Map,u=async m=>(l.has(m)||l.set(m,(await a(m.source)).result),l.get(m)),f=[];for(let m of _t(i)){let p=await xt(m,u);if(p[0]&&await Mt(t,s,p,n)){f.push(`The experiments pass with an output halved (${p[0].description}). Report a number that depends on that output's scale, such as its mean, with a tolerance that halving breaks.`);break}}for(let m of i){if(l.size>=wt||vt(Ue(l,i)))break;await u(m)}let h=Ue(l,i);if(h.finished===0&&!d)f.push(`No wrong version of it ran to the end (${h.crashed} of ${i.length} mutants crashed), so nothing shows that the numbers tell right from wrong. Remove it from functions.`);else if(h.caught<E*h.finished){let m=[...l].filter(([,p])=>p==="passed").slice(0,3);f.push(`The experiments caught only ${h.caught} of ${h.finished} mutants that finished, and ${100*E}% are needed. They missed ${m.map(([{description:p}])=>p).join("; ")}. ${Xe}`)}return{reasons:f,mutants:h}}function Ke(t){return{reasons:[t],mutants:null}}function _t(t){let e=t.toSorted((s,r)=>(r.halves?.start??0)-(s.halves?.start??0));return[...new Set(e.flatMap(({halves:s})=>s?.output??[]))].map(s=>e.filter(({halves:r})=>r?.output===s))}async function xt(t,e){let n=[];for(let s of t){let r=await e(s);if(r==="caught")return[];r==="passed"&&n.push(s)}return n}async function Mt(t,e,n,s){let r=n.flatMap(({halves:a})=>a??[]),o=Ge(t.workspace.originals.get(e)??"",r,"number");for(let{experiment:a,seed:c}of s){let i={experiment:a,seed:c,files:new Map([[e,o]]),env:F,probed:!0},l=await t.attempt(i);if("failure"in l||l.marks.length>0)return!0}return!1}function Ue(t,e){let n=s=>[...t.values()].filter(r=>r===s).length;return{finished:t.size-n("crashed"),caught:n("caught"),crashed:n("crashed"),notRun:e.length-t.size}}function vt({finished:t,caught:e}){let n=Ye(e,t,E),s=Ye(t-e,t,1-E);return t>=kt||n<ze||s<ze/10}function Ye(t,e,n){let s=(1-n)**e,r=0;for(let o=0;o<t;o++)r+=s,s*=(e-o)/(o+1)*(n/(1-n));return 1-r}async function Ze(t){let{task:e,host:n}=t.workspace,{experiments:s,functions:r,tolerance:o}=e.spec;n.progress(`${e.name}: running the original code`);let a=await Promise.all(s.map(m=>Tt(t,m))),c=a.filter(m=>typeof m=="string");if(c.length>0)return{gold:null,reasons:c,functions:new Map};let d=a.filter(m=>typeof m!="string"),i=Je(t,d),l=e.gold&&Fe(e.gold,i,o),u=d.map(m=>l?m:St(e.gold,m)).sort((m,p)=>m.seconds-p.seconds),f=0,h=r.map(async({id:m})=>{let p=await $t(t,m,u);return n.progress(`${e.name}: ${++f} of ${r.length} functions checked`),[m,{...p,executedBy:i.executedBy[m]??[]}]});return{gold:i,goldDiffers:!!l,reasons:[...l?[l]:[],...Ae(e.spec,i)],functions:new Map(await Promise.all(h))}}async function Tt(t,e){try{let n=await qe(t,e);return{...n,drawers:await Ve(t,n)}}catch(n){if(n instanceof v)return n.message;throw n}}function St(t,e){let n=t?.experiments[e.experiment.id]?.floors;return{...e,floors:{...e.floors,...n}}}async function $t(t,e,n){let s=n.filter(({executes:i})=>i.includes(e)),[r]=s;if(!r)return{reasons:["No experiment executes it, so any body would pass. Add an experiment that calls it, or remove it from functions."],mutants:null};let o=[],a=r.repeatsOn.find(i=>s.every(({repeatsOn:l})=>l.includes(i))),c=a!==void 0;if(c){let i=s.map(({experiment:l})=>l.id).join(", ");o.push(`The public seed's numbers also pass with SEED=${a} in ${i}, so memorised numbers would pass. Let SEED vary the inputs and report several numbers that follow them, or say under unseeded why it cannot.`)}for(let i of O(t.workspace.task.spec,[e])){let l=s.filter(({drawers:f})=>f.includes(i)),u=l.length>0&&await He(t,i,l);if(u)return{reasons:[...o,u],mutants:null,memorisable:c}}let d=await Qe(t,e,s);return{...d,reasons:[...o,...d.reasons],memorisable:c}}var Z=6;function C({task:t,entries:e,originals:n}){let s=t.spec.experiments.map(({results:r})=>r);return e.filter(({path:r})=>!n.has(r)&&!s.includes(r))}function te({task:{spec:t}}){let e=t.experiments.flatMap(({description:n,run:s})=>[n,s]);return[t.title,...e,...t.functions.map(n=>n.description)].join(`
`)}async function et(t){let{task:e,originals:n,entries:s,paper:r}=t,o=K(t),a=new G(o),c=[...a.inText(e.spec.paper,r),...a.inText("task.yml",te(t)).map(l=>({...l,line:null}))],d=await a.inFiles(C(t)),i=[...n].flatMap(([l,u])=>a.inText(l,u));return[...o].flatMap(([l,u])=>{let f=V(t,[l]),h=new G(new Map([[l,u]])),p=[...[...f].flatMap(([g,_])=>h.inText(g,_)),...[...i,...d].filter(g=>g.id===l&&!f.has(g.path))].slice(0,2*Z).map(g=>{let _=s.find(({path:y})=>y===g.path&&y.endsWith(".py")),k=_&&de(_),M=f.get(g.path)??(k&&"text"in k?k.text:""),x=Ot(g,M);return x?{...g,line:null,path:x===l?"its docstring":x}:f.has(g.path)?Nt(g,M,n.get(g.path)??""):g}),b=p.some(({path:g})=>g.includes("::"))?"List such functions under its twins, so that they are masked with it, or remove them.":"Remove the copy, leave its file out with exclude, or replace a docstring with a description.",w=c.filter(g=>g.id===l);return[...ee(l,p,b),...ee(l,w,"Say in words and formulas what it does, without the code.")]})}async function tt(t,e){let{task:n,host:s,sandbox:r}=t,o=new G(K(t)),a=r.image?[{host:await _e(r.image,s),at:"/"}]:[],c=await o.inMounts([...r.mounts,...a],e?null:s.snapshots),d="Take that package out of the environment, or remove the function from functions.";return n.spec.functions.flatMap(({id:i})=>{let l=c.filter(u=>u.id===i);return ee(i,l,d)})}function jt({path:t,line:e,share:n}){return`${t}${e===null?"":`, near line ${e}`} (${Math.round(100*n)}% of it)`}function ee(t,e,n){if(e.length===0)return[];let s=e.slice(0,Z).map(jt).join("; "),r=e.length>Z?"; and more":"";return[{id:t,reason:`An agent could copy its body from ${s}${r}. ${n}`}]}function Nt(t,e,n){let[s=[],r=[]]=[e,n].map(d=>d.split(I)),o=(t.line??1)-1,a=d=>[...d.keys()].filter(i=>d[i]===s[o]),c=a(r).at(a(s).indexOf(o)-a(s).length);return{...t,line:c===void 0?null:c+1}}function Ot({path:t,line:e},n){let s=ce(n);if(!(s instanceof ae)||e===null)return;let r=[...N(s)].find(([,{start:o,end:a}])=>s.lineNumber(o)<=e&&e<=s.lineNumber(a-1));return r&&`${t}::${r[0]}`}var Pt="task.yml's text",nt=/(?<![\w.])(\d*\.\d+)(?:e[-+]?\d+)?/gi,ne=4,st=12,Et=1e-4,Rt=5;async function rt(t,e){let{task:n,paper:s,originals:r}=t,o=Bt(t,e),a=new Map;for(let i of o)for(let l=ne;l<=st;l++)a.set(Number(i.value.toPrecision(l)),i);let c=[],d=(i,l)=>{let u=At(l,a,o.length);u&&c.push({path:i,...u})};d(n.spec.paper,s),d(Pt,te(t));for(let[i,l]of r)d(i,l);for await(let{path:i,text:l}of ge(C(t)))d(i,l);return c.slice(0,Rt)}function ot({path:t,line:e,written:n,metric:s}){return`${t} gives away gold: line ${e} has ${n}, the value of ${s}. Remove the number, leave the file out with exclude or, if the paper states it, list it under published.`}function Bt({task:{spec:t}},e){return t.experiments.flatMap(({id:n,published:s={}})=>L(e.experiments[n]?.metrics??{},t.tolerance).flatMap(([o,a])=>{if(Object.hasOwn(s,o))return[];let c=Math.abs(a);return Ft(c)?[]:[{metric:o,value:c,telling:Number(c.toPrecision(6))!==c}]}))}function Ft(t){let e=o=>Math.abs(t-o)<=1e-9*t,s=(t<10?[7,9,11,16,60]:[]).map(o=>Math.round(t*o)/o),r=[Math.PI,Math.E,Math.LN2,Math.LN10,Math.SQRT2,Math.SQRT1_2];return[Number(t.toPrecision(ne-1)),...s,...r].some(e)}function At(t,e,n){let s=t.match(nt)?.length??0;for(let[r,o]of t.split(I).entries())for(let{0:a,1:c="",index:d}of o.matchAll(nt)){let i=Math.min(st,c.replace(/^[0.]+|\./g,"").length);if(i<ne)continue;let l=Number(Number(a).toPrecision(i)),u=e.get(l);if(!u||Number(u.value.toPrecision(i))!==l)continue;if(u.telling&&s*n*10**-i<Et||Ct(u,o.slice(Math.max(0,d-60),d)))return{line:r+1,written:a,metric:u.metric}}return null}function Ct({metric:t},e){let n=r=>` ${r.toLowerCase().replace(/[^a-z\d]+/g," ").trim()} `,s=n(t.replace(/\[\d+\]/g,"").replace(/^.*\./,""));return s.trim()!==""&&n(e).includes(s)}async function it(t){let e=Re(t);return[...t.task.spec.functions.flatMap(({id:s})=>{let r=It(t,e,s);return r?[{id:s,reason:`${r}. Remove it from functions.`}]:[]}),...await et(t)]}function It(t,e,n){let s=V(t,[n]);for(let[d,i]of s){let l=le(i);if(l)return`Masking it breaks ${d} at line ${l.line}`}let r=new Map([...t.originals].filter(([d])=>s.has(d))),o=O(t.task.spec,[n]),a=Oe({original:e,posed:s,submitted:r,targets:o,installed:new Set});if(!a.ok)return`Its own body cannot be grafted back: ${a.message}`;if(a.unimplemented.includes(n))return"Its own body only raises NotImplementedError";let[c]=a.dropped;return c?`Grafting its own body back would drop ${c}`:null}var Dt=150,z=class{#t;#e=[];#n=new Set;#s=new Set;#r=!1;constructor(e){this.#t=e}use(e){return new Promise((n,s)=>{if(this.#r)throw new Error("The gate has ended.");this.#e.push({run:(...o)=>e(...o).then(n,s),fail:s});let[r]=this.#n;r?r():this.#o()})}async close(){this.#r=!0,this.#i(new Error("The gate has ended."));for(let e of this.#n)e();await Promise.all(this.#s)}#o(){if(this.#e.length===0||this.#s.size>=this.#t.host.capacity.cores)return;let e=J(this.#t,(n,s)=>this.#a(n,s)).catch(n=>this.#i(n)).finally(()=>{this.#s.delete(e),this.#o()});this.#s.add(e)}async#a(e,n){let s=!1,r=async o=>{let a=await e(o);return s||=!a.ok&&a.signature.kind==="sandbox_killed",a};for(;!s&&!this.#r;){this.#e.length===0&&await this.#c();let o=this.#e.shift();if(!o)return;await o.run(r,n)}}#c(){return new Promise(e=>{let n=()=>{clearTimeout(s),this.#n.delete(n),e()},s=setTimeout(n,Dt);this.#n.add(n)})}#i(e){for(let n of this.#e.splice(0))n.fail(e)}};var X=class{workspace;#t;#e;#n;constructor(e,n){this.workspace=e,this.#t=new z(e),this.#e=n}async mustFinish(e,n){return this.#s(e,"finished",async()=>{let s=await this.#r(e);if(!("failure"in s))return s;throw new v(`${n} fails in ${e.experiment.id} with SEED=${e.seed}: ${s.failure}. Make it run with no network, for any seed, within the task's resources.`)})}attempt(e){return this.#s(e,"any",()=>this.#r(e))}async judge(e,n){let{tolerance:s,resources:r}=this.workspace.task.spec;for(let{experiment:o,seed:a,metrics:c,floors:d,seconds:i}of n){let l=Math.min(r.time,e.probed?1/0:4+8*i),u=await this.attempt({...e,experiment:o,seed:a,seconds:l});if("failure"in u)return{result:"crashed",evidence:u.failure};let f=S(T(c,u.metrics,s,d));if(f)return{result:"caught",evidence:`in ${o.id}, ${$(f)}`}}return{result:"passed"}}close(){return this.#t.close()}async#s(e,n,s){if(this.#e)return s();let{host:r,entries:o,environment:a,machine:c,sandbox:d,task:i}=this.workspace,{experiment:l,files:u=[],seconds:f,...h}=e;this.#n??=re(o);let m=[...u].filter(([b,w])=>w!==this.workspace.originals.get(b)),p=[[await this.#n,a.key,c,i.spec.resources,i.spec.data],{...d,tree:null,gpus:null},[l.id,l.run,l.results,l.metrics],i.spec.experiments.map(({results:b})=>b),[n,h,m,e.probed&&H]];return r.snapshots.remember("trial",p,s)}#r(e){let n=(s,r)=>Gt(s,r,e);return e.repeat===void 0?this.#t.use(n):J(this.workspace,n)}};async function Gt(t,e,n){let s=new Map(n.files);if(n.probed&&s.set(j.module,H),n.rehearsal){let c=await t({...n,files:s,env:n.rehearsal});if(!c.ok)return{failure:c.signature.evidence};let d=await ue(e,j.notes,Q);s.set(j.notes,d??"")}let r=await t({...n,files:s});if(!r.ok)return{failure:r.signature.evidence};let{metrics:o,seconds:a}=r;return{metrics:o,seconds:a,marks:n.probed?await We(e):[]}}async function bs(t,e,n){let s=n.record?{...t,gold:null}:t,r=await Pe(s,e),o=await $e(s,e,n),a=await it(r),c=n.static||o?null:await Lt(r,e,n.fresh??!1);a.push(...c?.copies??[]);let{gold:d}=c??s,i=d?await rt(r,d):[],l=[...c?.reasons??[],...i.map(ot)],u=(await Ne(r)).map(p=>{let b=c?.functions.get(p.id),w=[...a.filter(({id:k})=>k===p.id).map(({reason:k})=>k),...b?.reasons??(c?["Not checked, since there is no gold to check it with."]:[])],{executedBy:g=[],mutants:_=null}=b??{};return{...p,accepted:w.length===0,reasons:w,executedBy:g,mutants:_}}),f=Wt(r),h=await je(s,n,{lacksGpu:o,ran:c,reasons:l,functions:u,notes:f}),m=[...c?.functions.values()??[]].some(p=>p.memorisable);return{verdict:h,leaks:i,memorisable:m}}async function Lt(t,e,n){let s=await Ee(t,e);e.progress(`${t.task.name}: looking for copies among the installed packages`);let r=await tt(s,n),o=new X(s,n);return{...await Ze(o).finally(()=>o.close()),copies:r}}function Wt(t){let{unseeded:e}=t.task.spec,n=C(t).filter(({size:r})=>r>he),s=n.slice(0,5).map(({path:r})=>r);return[e&&`SEED does not vary the inputs, so memorised numbers would pass: ${e}`,n.length>0&&`Files over 16 MiB were not searched for answers: ${s.join(", ")}`].filter(r=>typeof r=="string")}export{A as a,We as b,Pt as c,bs as d};
