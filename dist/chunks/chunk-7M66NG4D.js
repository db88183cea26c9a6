import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
import{a as se,b as oe,c as ae,e as ie,f as ce,g as le}from"./chunk-4JHZSZFA.js";import{e as J,g as X,h as Z,j as ee,k as te,l as ne}from"./chunk-WNU2WBPQ.js";import{a as H,b as U,g as me}from"./chunk-2TSTTVRR.js";import{a as C,b as V}from"./chunk-JS2QUDRE.js";import{b as Y}from"./chunk-BHQUTMA3.js";import{b as q}from"./chunk-FCPQP5T7.js";import{d as K}from"./chunk-UR5AS7CP.js";import{a as re}from"./chunk-FX6HG3K6.js";import{b as S}from"./chunk-MYL6X2RW.js";import{b as _}from"./chunk-33JPXRMC.js";import{a as A,d as B}from"./chunk-L7R42XBS.js";import{a as Q}from"./chunk-BWVXM46B.js";import{a as $}from"./chunk-AJIBUQIG.js";import{a as E,c as z,d as G}from"./chunk-NHTEJZVK.js";import{a as O}from"./chunk-RHOW2YES.js";var ue=`"""Runs one arm as run.py does, and notes which functions ran and what the action returned."""

from __future__ import annotations

import ast
import copy
import functools
import hashlib
import json
import os
import re
import runpy
import sys
import types
from collections.abc import Callable
from pathlib import Path

ORDERS = json.loads(os.environ.pop("LACUNA_WATCH"))
SWITCH = ORDERS["switch"]

executed: set[str] = set()
actions = hashlib.sha256()


def describe(value: object) -> str:
    """The same text for the same decision, wherever in memory it lies."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    elif type(value).__repr__ is object.__repr__:
        value = getattr(value, "__dict__", value)
    return re.sub(r" at 0x[0-9a-f]+", "", repr(value))


def watch(name: str) -> Callable:
    def decorate(function: Callable) -> Callable:
        @functools.wraps(function)
        def watched(*args: object, **kwargs: object) -> object:
            executed.add(name)
            # A treatment that is off still runs. Its own draws and model calls are then as
            # before, and any change comes from what it returned.
            value = function(*args, **kwargs)
            if SWITCH and name == SWITCH["function"]:
                return copy.deepcopy(SWITCH["off"])
            if name == ORDERS["action"]:
                actions.update(describe(value).encode(errors="replace") + b"\\n")
            return value

        return watched

    return decorate


def load_experiment() -> None:
    """Decorates in the syntax tree, so that every reference is watched and no line moves."""
    path = Path("experiment.py").resolve()
    tree = ast.parse(path.read_bytes(), str(path))
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and node.name in ORDERS["functions"]:
            decorator = ast.parse(f"__watch__({node.name!r})", mode="eval").body
            node.decorator_list.insert(0, ast.increment_lineno(decorator, node.lineno - 1))
    module = sys.modules["experiment"] = types.ModuleType("experiment")
    vars(module).update(__file__=str(path), __watch__=watch)
    exec(compile(tree, str(path), "exec", dont_inherit=True), vars(module))


sys.path[0] = str(Path.cwd())
try:
    load_experiment()
    runpy.run_path("run.py", run_name="__main__")
finally:
    trace = {"executed": sorted(executed), "actions": actions.hexdigest()}
    Path(ORDERS["trace"]).write_text(json.dumps(trace))
`;var b=class extends Error{constructor(t,o=""){super(t.evidence);this.signature=t;this.log=o}signature;log},pe=`${S.task}/watch.py`,N=`${S.task}/trace.json`,_e=O.object({executed:O.array(O.string()),actions:O.string()}),de=$("resource_limit","The replay asked for more than was recorded."),M=class{#t;#e;#n;#r=0;constructor(e,t){this.#t=e,this.#e=t,this.#n=t.deadline(Math.max(0,e.seconds))}async measure(e){let{plan:t,mode:o,usd:r,recorded:s,onCall:c}=this.#t;return{trace:await this.#s(e,null,{usd:Math.max(0,r-this.#r),replay:{calls:s?.get(e.name)??[],onMiss:"call"},onCall:i=>{this.#r+=i.costUsd,c?.(i,e.name)}}),rows:await ee(this.#e,t,e.name,t.samples[o])}}async replay({arm:e,calls:t},o){let r=o==="off"?e.treatment:null,s=[],c={calls:[...t],onMiss:"next",ending:de};try{let a={usd:0,replay:c,onCall:i=>s.push(i)};return{ok:!0,trace:await this.#s(e,r,a)}}catch(a){if(!(a instanceof b)||this.#n.aborted)throw a;let i=new Set(T(t));return{ok:!1,missed:a.signature===de||T(s).some(u=>!i.has(u)),signature:a.signature}}}async analyze(e){await this.#o([H.rows,te(e)]);let t=await this.#a("python3 analyze.py",{}),o=C(t,"analyze.py");if(o)throw new b(o,t.output);return ne(this.#e,e)}async reanalyze(e){try{return(await this.analyze(e)).results}catch(t){if((t instanceof b||t instanceof A)&&!this.#n.aborted)return null;throw t}}async#s(e,t,o){let{plan:r,gateway:s}=this.#t,c={functions:I(r,e),action:r.action??null,switch:t??null,trace:N};await this.#o([pe,ue]);let a=s?.open({...o,models:e.models}),i=await this.#a(`python3 ${pe} ${e.name}`,{LACUNA_WATCH:JSON.stringify(c),LACUNA_MODEL:e.models[0]??"",OPENAI_BASE_URL:`http://127.0.0.1:${18080}/v1`,OPENAI_API_KEY:a?.token??"no-model-declared"}).finally(()=>a?.close()),m=a?.fault()??a?.limit()??C(i,`The arm ${e.name}`);if(m)throw new b(m,i.output);let u=await X(this.#e,N);return{arm:e,...Z(_e,u,N),calls:a?.calls??[]}}#o(e){let{code:t,plan:o}=this.#t,r=[...t].filter(([s])=>!U(s));return this.#e.reset(new Map([...r,...J(o),e]))}#a(e,t){let{mode:o,seed:r}=this.#t;return this.#e.exec(e,{env:{...t,PILOT_MODE:o,SEED:`${r}`},signal:this.#n})}};function I({action:n},{uses:e,treatment:t}){let o=t?[t.function,n??[]].flat():[];return[...new Set([...e,...o])]}function T(n){return n.filter(({interrupted:e})=>!e).map(({api:e,request:t})=>_(e,t)).sort()}async function fe(n,e,t){let o=[];for(let r of e){let{treatment:s,name:c}=r.arm;if(!s||!r.executed.includes(s.function))continue;let a=`With ${s.function} returning ${JSON.stringify(s.off)}`,i=await t.replay(r,"off");if(!i.ok&&!i.missed)o.push(`${a}, the arm ${c} must still run: ${i.signature.evidence}`);else if(i.ok&&k(i.trace)===k(r)){let m=n.action?`${n.action}'s decisions and model requests`:"requests";o.push(`${a}, the arm ${c} acts the same (${m}), so it is not used.`)}else{let m=await t.replay(r,"on");if(m.ok&&k(m.trace)===k(r))continue;o.push(`The arm ${c} acts differently on the same seeds and replies, so no change can be put down to its treatment. Take all randomness from the seed.`)}}return o}function k({actions:n,calls:e}){return _(n,T(e))}function he(n,e){return e.flatMap(({arm:t,executed:o})=>I(n,t).filter(r=>!o.includes(r)).map(r=>`The arm ${t.name} never executed ${r}. Define it at the top level of experiment.py, and call it.`))}function W({plan:n,output:e}){let t=ge(n.hypothesis).replace(/\.$/,""),o=ge(e.report).replaceAll(t," ").split(/^(?=##? )/m),r=s=>/^##? [\d. ]{0,4}Methods?\b/i.test(s);return{method:o.filter(r).join("").replace(/\bp ?=/g,"parameter ="),rest:o.filter(s=>!r(s)).join("")}}function P(n){return Object.values(W(n)).join(`
`)}function ge(n){return n.replace(/[*`]/g,"").replace(/[^\S\n]+/g," ").replace(/^#.*/gm,`$&
`).replace(/(?<!\n) ?\n(?! ?(?:[\n#|]|[-+] |\d{1,2}[.)] )) ?/g," ")}var Ae="gpt|claude|gemini|gemma|llama|qwen|mistral|mixtral|deepseek|grok",F="mini|nano|lite|turbo|pro|flash|opus|sonnet|haiku",v=new RegExp(`\\b(?:(?:${Ae})[- ]?(?:(?:${F})[- ]|[rv])?\\d\\w*|o[134]\\b)(?:[-.]\\w+| (?:${F})\\b)*`,"gi"),Me=new RegExp(`^(?:${F}|\\d)$`);function be(n){return n.toLowerCase().replace(/^.*\//,"").match(/[a-z]+|\d[a-z\d]*/g)??[]}function ye(n,e){let[t,o]=[be(n),be(e)],r=o.slice(Math.max(0,o.indexOf(t[0]??""))),[s=[],c=[]]=[t,r].sort((a,i)=>a.length-i.length);return c.every((a,i)=>i<s.length?a===s[i]:!Me.test(a))}var Te=/(?:\d{1,3}(?:,\d{3}){1,5}(?!\d)|\d+)(?:\.\d+)?|\.\d+/.source,ke=new RegExp(`(?<![\\w.])([-\u2212]?)(${Te})(?:e([-+]?\\d+))?`,"gi"),Pe=/^ ?(?:#+ \d+(?:\.\d)*\.?|\d{1,2}[.)]) |\b(?:figure|table|section) \d{1,2}\b(?!\.\d)/gim;function y(n){let e=n.replace(Pe," ");return[...e.matchAll(ke)].map(t=>{let[o,r,s="",c="0"]=t,a=t.index+o.length,i=e.slice(a,a+30);return{text:o,value:+`${r?"-":""}${s.replaceAll(",","")}e${c}`,step:10**(Number(c)-(s.split(".")[1]?.length??0)),before:e.slice(Math.max(0,t.index-30),t.index),after:i,isPercent:/^ ?(?:%|percent|points|pp\b)/.test(i)}})}function w({value:n,step:e,isPercent:t},o){let r=n<0?o:Math.abs(o),c=e===1&&Math.abs(n)<10&&!t?1e-9:e*.500001;return Math.abs(r-n)<=c||t&&Math.abs(r*100-n)<=c}function R({before:n}){let[,e]=/\bp(?:[- ]value)?(?: of| is| was)? ?([=≈:<≤>≥]|(?<= ))=? ?$/i.exec(n)??[];if(e!==void 0)return/[<≤]/.test(e)?"<":/[>≥]/.test(e)?">":"="}var Re=/^ (?:(?:model|LLM|API) (?:calls|requests)|(?:calls|requests) to)\b/i;function we(n){let e=n.map(({arm:t,calls:o})=>{let r=o.filter(({status:c,interrupted:a})=>c===200&&!a),s=[...E(r,({model:c})=>c)];return[t.name,Object.fromEntries(s.map(([c,a])=>[c,a.length]))]});return Object.fromEntries(e)}function D({calls:n,samples:e}){let t=Object.entries(n).flatMap(([s,c])=>Object.entries(c).map(([a,i])=>({arm:s,model:a,count:i})));return[t,...t.map(s=>[s]),...Object.keys(n).map(s=>t.filter(c=>c.arm===s)),...E(t,({model:s})=>s).values()].map(s=>z(s,({count:c})=>c)).flatMap(s=>[s,s/e])}function*xe(n){let{plan:e,calls:t}=n,o=n.output.claims.calls;for(let{name:a,models:i}of e.arms)for(let m of i.filter(u=>!t[a]?.[u]))yield`The plan has the arm ${a} call ${m}, but the gateway answered no such call.`;for(let a of Object.keys({...t,...o}))for(let i of Object.keys({...t[a],...o[a]})){let[m,u]=[o[a]?.[i]??0,t[a]?.[i]??0];m!==u&&(yield`claims.json gives ${a} ${m} calls to ${i}. The gateway answered ${u}.`)}let r=P(n),s=[...new Set(Object.values(t).flatMap(Object.keys))];for(let[a]of r.matchAll(v))s.some(i=>ye(a,i))||(yield`The report names ${a}. The gateway saw ${s.join(", ")||"no model"}.`);let c=D(n);for(let a of y(r.replace(v,"model")))!Re.test(a.after)||c.some(i=>w(a,i))||(yield`The report counts ${a.text} model calls, which the gateway's ledger does not.`)}async function $e(n,e){let{method:t,rest:o}=W(n),r=Le(n),s=Ee(n.output.results),c=p=>[...s].filter(([,f])=>w(p,f)).map(([f])=>f),a=p=>Se(p,n).filter(f=>!r.some(j=>w(f,j))),[i,m]=[a(t),a(o)],u=[...Ne(n)];for(let{text:p}of[...i,...m].filter(f=>c(f).length===0))u.push(`The report states ${p}, which is in neither results.json nor the plan.`);let l=new Set(i.flatMap(c)),d=m.filter(({step:p,isPercent:f})=>p<1||f).map(p=>({text:p.text,keys:c(p)})).filter(({keys:p})=>p.length>0&&!p.some(f=>l.has(f))),g=d.length>0&&await e(Ce(n));if(!g)return u;let h=Ee(g);for(let{text:p,keys:f}of d){let j=f.map(x=>s.get(x));j.some(x=>x===0||x===1)||f.some((x,ve)=>h.get(x)!==j[ve])||u.push(`The report states ${p} as a result, but ${f[0]} stays the same when the rows change. Compute it from them or, if it is a parameter, state it under Method.`)}return u}function Ee(n){let e=Object.entries(B(n));return new Map(e.filter(t=>typeof t[1]=="number"))}function Se(n,{calls:e}){let t=Object.values(e).flatMap(Object.keys).reduce((r,s)=>r.replaceAll(s,"model"),n).replace(v,"model"),o=y(t).filter(r=>!R(r));return[...E(o,r=>`${r.text} ${r.isPercent}`).values()].map(([r])=>r)}function Ce({plan:n,output:e}){let t=re("disturbed"),o=n.metrics.map(({name:r})=>r);return[...E(e.rows,({arm:r})=>r).values()].flatMap(r=>r.map(({sample:s})=>{let c=Object.entries(r[0]).map(([a,i])=>{let m=o.includes(a)||!Number.isInteger(i);return typeof i!="number"||!m?[a,i]:[a,i*(1-t()/2)+t()/4]});return{...Object.fromEntries(c),sample:s}}))}function*Ne({plan:n,output:e}){for(let{name:t}of n.arms){let o=e.results.means[t]??{};for(let r of new Set([...n.metrics.map(s=>s.name),...Object.keys(o)])){let s=G(oe(e.rows,t,r),a=>a),c=o[r];c!==void 0&&Math.abs(c-s)<=1e-4*Math.abs(s)+1e-12||(yield`results.json has ${c??"nothing"} at means.${t}.${r}. The rows give ${s}.`)}}}function Le(n){let{plan:e,samples:t,output:o,effect:r}=n,{alpha:s}=e.test,c=[...e.arms,...e.metrics].map(({description:i})=>i),a=[t,o.rows.length,e.arms.length,s,1-s,se];return[...e.arms.flatMap(({name:i})=>Object.values(o.results.means[i]??{})),...o.claims.tests.map(({p:i})=>i),...y([e.title,e.design,...c].join(`
`)).map(({value:i})=>i),...D(n),...a,r.difference,...r.interval]}var Ie=/(?<!non-?)\bsignificant(?:ly)?\b(?! (?:digits|figures))/i,We=Q(/(?:\b(?:no|not|never|cannot|fail(?:s|ed)?)|n't)\b(?: \S+){0,5} $/,/\bwithout (?:\S+ing |an?y? |statistically ){0,3}$/,/\b(?:none|neither|no evidence|if|whether|hypothes\w+ (?:is |was )?that)\b/),Fe=/^[^.]{0,40}[:?|=] ?(?:no|false)\b/i,De=/\b(?:considered|deemed|counts? as|threshold|(?:if|when) p\b)/i;function*Oe(n){let{plan:e,output:t,effect:o}=n,r=[];for(let l of t.claims.tests){let d=`${l.treatment} against ${l.baseline} on ${l.metric}`,g=ae(t.rows,l),h=g&&ie(e.test.method,g);if(!h)yield`claims.json tests ${d}, for which there are no rows.`;else if(l.p>=h.least&&l.p<=h.most)r.push(l);else{let p=`${e.test.method} on the rows gives ${h.p.toPrecision(3)}`;yield`claims.json has p = ${l.p} for ${d}, but ${p}.`}}let{metric:s,treatment:c,baseline:a}=e.test,i=r.find(l=>l.metric===s&&l.treatment===c&&l.baseline===a),{conclusion:m}=t.claims,u=i?ce(e.test,o.difference,i.p):o.conclusion;m!==u?yield`claims.json concludes "${m}". The rows give "${u}".`:!i&&u!=="inconclusive"&&(yield`claims.json concludes "${m}" without a sound test of ${c} against ${a} on ${s}.`),yield*ze(n,r)}function*ze(n,e){let{test:t,metrics:o}=n.plan,r=e.filter(({p:s})=>s<t.alpha).map(({metric:s})=>s);for(let s of P(n).split(/[.;!]\s|\n|\b(?:but|while|whereas)\b/i)){let c=s.search(Ie),a=We.test(s.slice(0,c))||Fe.test(s.slice(c)),i=!De.test(s)&&!(c>=0&&a),m=o.map(({name:l})=>l).filter(l=>Ge(s,l)),u=r.some(l=>m.length===0||m.includes(l));c>=0&&i&&!u&&(yield`No test shows what the report calls significant: "${s.trim().slice(0,120)}"`);for(let l of y(s)){let d=R(l);if(!d||!i&&l.value===t.alpha)continue;let g=({p:h})=>d==="="?w(l,h):d==="<"?h<=l.value:h>=l.value;e.some(g)||(yield`The report states p ${d} ${l.text}, which no sound test gives.`)}}}function Ge(n,e){return new RegExp(`\\b${e.replaceAll("_","[_ ]")}\\b`,"i").test(n)}async function Jt(n){let e=await n.host.backend(),t={...n.sandbox,ports:await qe(n)};try{let o=await Y(e,t,c=>Be(n,new M(n,c))),[r]=o.findings;return{signature:(r&&{...$("unfaithful",r.message),fingerprint:`Not so: ${me[r.check]}`})??null,log:"",audit:o}}catch(o){let r=(s,c="")=>({signature:s,log:c,audit:null});return o instanceof b?r(o.signature,o.log):o instanceof A?r($("bad_results",o.message)):o instanceof q?r($("sandbox_killed",`The code cannot be laid out: ${o.message}`)):r(await V(o,e))}}async function qe({plan:n,gateway:e}){if(K(n).length===0)return new Map;if(!e)throw new Error("An experiment that calls a model was given no gateway.");let t=e.open({models:[],usd:0});return await t.close(),new Map([[18080,t.port]])}async function Be({plan:n,mode:e},t){let o=[],r=[];for(let l of n.arms){let d=await t.measure(l);o.push(d.trace),r=r.concat(d.rows)}let s=await t.analyze(r),c=we(o),a=le(n,r),i={plan:n,samples:n.samples[e],output:s,calls:c,effect:a},m=(l,d)=>[...new Set(d)].slice(0,10).map(g=>({check:l,message:g})),u=[...m("executed",he(n,o)),...m("ledger",xe(i)),...m("numbers",await $e(i,l=>t.reanalyze(l))),...m("significance",Oe(i)),...m("ablation",await fe(n,o,t))];return{output:s,findings:u,effect:a,calls:c}}export{b as a,M as b,I as c,Jt as d};
