import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
import{a as oe,b as ae,c as ie,e as ce,f as le,g as me}from"./chunk-4JHZSZFA.js";import{e as J,g as Z,h as ee,j as te,k as ne,l as re}from"./chunk-5E6C7KDM.js";import{a as H,b as U,g as ue}from"./chunk-2TSTTVRR.js";import{a as C,b as X}from"./chunk-TM6ZYWET.js";import{a as Y,c as Q}from"./chunk-WAT3MZBG.js";import{b as q}from"./chunk-ENTSTBYJ.js";import{d as K}from"./chunk-UR5AS7CP.js";import{a as se}from"./chunk-FX6HG3K6.js";import{b as R}from"./chunk-MYL6X2RW.js";import{b as A}from"./chunk-33JPXRMC.js";import{a as _,d as B}from"./chunk-L7R42XBS.js";import{a as V}from"./chunk-BWVXM46B.js";import{a as $}from"./chunk-AJIBUQIG.js";import{a as E,c as z,d as G}from"./chunk-NHTEJZVK.js";import{a as O}from"./chunk-RHOW2YES.js";var pe=`"""Runs one arm as run.py does, and notes which functions ran and what the action returned."""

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
`;var b=class extends Error{constructor(t,o=""){super(t.evidence);this.signature=t;this.log=o}signature;log},de=`${R.task}/watch.py`,N=`${R.task}/trace.json`,_e=O.object({executed:O.array(O.string()),actions:O.string()}),fe=$("resource_limit","The replay asked for more than was recorded."),M=class{#t;#e;#n;#r=0;constructor(e,t){this.#t=e,this.#e=t,this.#n=t.deadline(Math.max(0,e.seconds))}async measure(e){let{plan:t,mode:o,usd:s,recorded:r,onCall:c}=this.#t;return{trace:await this.#s(e,null,{usd:Math.max(0,s-this.#r),replay:{calls:r?.get(e.name)??[],onMiss:"call"},onCall:i=>{this.#r+=i.costUsd,c?.(i,e.name)}}),rows:await te(this.#e,t,e.name,t.samples[o])}}async replay({arm:e,calls:t},o){let s=o==="off"?e.treatment:null,r=[],c={calls:[...t],onMiss:"next",ending:fe};try{let a={usd:0,replay:c,onCall:i=>r.push(i)};return{ok:!0,trace:await this.#s(e,s,a)}}catch(a){if(!(a instanceof b)||this.#n.aborted)throw a;let i=new Set(T(t));return{ok:!1,missed:a.signature===fe||T(r).some(u=>!i.has(u)),signature:a.signature}}}async analyze(e){await this.#o([H.rows,ne(e)]);let t=await this.#a("python3 analyze.py",{}),o=C(t,"analyze.py");if(o)throw new b(o,t.output);return re(this.#e,e)}async reanalyze(e){try{return(await this.analyze(e)).results}catch(t){if((t instanceof b||t instanceof _)&&!this.#n.aborted)return null;throw t}}async#s(e,t,o){let{plan:s,gateway:r}=this.#t,c={functions:I(s,e),action:s.action??null,switch:t??null,trace:N};await this.#o([de,pe]);let a=r?.open({...o,models:e.models}),i=await this.#a(`python3 ${de} ${e.name}`,{LACUNA_WATCH:JSON.stringify(c),LACUNA_MODEL:e.models[0]??"",OPENAI_BASE_URL:`http://127.0.0.1:${18080}/v1`,OPENAI_API_KEY:a?.token??"no-model-declared"}).finally(()=>a?.close()),m=a?.fault()??a?.limit()??C(i,`The arm ${e.name}`);if(m)throw new b(m,i.output);let u=await Z(this.#e,N);return{arm:e,...ee(_e,u,N),calls:a?.calls??[]}}#o(e){let{code:t,plan:o}=this.#t,s=[...t].filter(([r])=>!U(r));return this.#e.reset(new Map([...s,...J(o),e]))}#a(e,t){let{mode:o,seed:s}=this.#t;return this.#e.exec(e,{env:{...t,PILOT_MODE:o,SEED:`${s}`},signal:this.#n})}};function I({action:n},{uses:e,treatment:t}){let o=t?[t.function,n??[]].flat():[];return[...new Set([...e,...o])]}function T(n){return n.filter(({interrupted:e})=>!e).map(({api:e,request:t})=>A(e,t)).sort()}async function he(n,e,t){let o=[];for(let s of e){let{treatment:r,name:c}=s.arm;if(!r||!s.executed.includes(r.function))continue;let a=`With ${r.function} returning ${JSON.stringify(r.off)}`,i=await t.replay(s,"off");if(!i.ok&&!i.missed)o.push(`${a}, the arm ${c} must still run: ${i.signature.evidence}`);else if(i.ok&&k(i.trace)===k(s)){let m=n.action?`${n.action}'s decisions and model requests`:"requests";o.push(`${a}, the arm ${c} acts the same (${m}), so it is not used.`)}else{let m=await t.replay(s,"on");if(m.ok&&k(m.trace)===k(s))continue;o.push(`The arm ${c} acts differently on the same seeds and replies, so no change can be put down to its treatment. Take all randomness from the seed.`)}}return o}function k({actions:n,calls:e}){return A(n,T(e))}function ge(n,e){return e.flatMap(({arm:t,executed:o})=>I(n,t).filter(s=>!o.includes(s)).map(s=>`The arm ${t.name} never executed ${s}. Define it at the top level of experiment.py, and call it.`))}function W({plan:n,output:e}){let t=be(n.hypothesis).replace(/\.$/,""),o=be(e.report).replaceAll(t," ").split(/^(?=##? )/m),s=r=>/^##? [\d. ]{0,4}Methods?\b/i.test(r);return{method:o.filter(s).join("").replace(/\bp ?=/g,"parameter ="),rest:o.filter(r=>!s(r)).join("")}}function P(n){return Object.values(W(n)).join(`
`)}function be(n){return n.replace(/[*`]/g,"").replace(/[^\S\n]+/g," ").replace(/^#.*/gm,`$&
`).replace(/(?<!\n) ?\n(?! ?(?:[\n#|]|[-+] |\d{1,2}[.)] )) ?/g," ")}var Me="gpt|claude|gemini|gemma|llama|qwen|mistral|mixtral|deepseek|grok",F="mini|nano|lite|turbo|pro|flash|opus|sonnet|haiku",j=new RegExp(`\\b(?:(?:${Me})[- ]?(?:(?:${F})[- ]|[rv])?\\d\\w*|o[134]\\b)(?:[-.]\\w+| (?:${F})\\b)*`,"gi"),Te=new RegExp(`^(?:${F}|\\d)$`);function ye(n){return n.toLowerCase().replace(/^.*\//,"").match(/[a-z]+|\d[a-z\d]*/g)??[]}function we(n,e){let[t,o]=[ye(n),ye(e)],s=o.slice(Math.max(0,o.indexOf(t[0]??""))),[r=[],c=[]]=[t,s].sort((a,i)=>a.length-i.length);return c.every((a,i)=>i<r.length?a===r[i]:!Te.test(a))}var ke=/(?:\d{1,3}(?:,\d{3}){1,5}(?!\d)|\d+)(?:\.\d+)?|\.\d+/.source,Pe=new RegExp(`(?<![\\w.])([-\u2212]?)(${ke})(?:e([-+]?\\d+))?`,"gi"),Se=/^ ?(?:#+ \d+(?:\.\d)*\.?|\d{1,2}[.)]) |\b(?:figure|table|section) \d{1,2}\b(?!\.\d)/gim;function y(n){let e=n.replace(Se," ");return[...e.matchAll(Pe)].map(t=>{let[o,s,r="",c="0"]=t,a=t.index+o.length,i=e.slice(a,a+30);return{text:o,value:+`${s?"-":""}${r.replaceAll(",","")}e${c}`,step:10**(Number(c)-(r.split(".")[1]?.length??0)),before:e.slice(Math.max(0,t.index-30),t.index),after:i,isPercent:/^ ?(?:%|percent|points|pp\b)/.test(i)}})}function w({value:n,step:e,isPercent:t},o){let s=n<0?o:Math.abs(o),c=e===1&&Math.abs(n)<10&&!t?1e-9:e*.500001;return Math.abs(s-n)<=c||t&&Math.abs(s*100-n)<=c}function S({before:n}){let[,e]=/\bp(?:[- ]value)?(?: of| is| was)? ?([=≈:<≤>≥]|(?<= ))=? ?$/i.exec(n)??[];if(e!==void 0)return/[<≤]/.test(e)?"<":/[>≥]/.test(e)?">":"="}var Re=/^ (?:(?:model|LLM|API) (?:calls|requests)|(?:calls|requests) to)\b/i;function xe(n){let e=n.map(({arm:t,calls:o})=>{let s=o.filter(({status:c,interrupted:a})=>c===200&&!a),r=[...E(s,({model:c})=>c)];return[t.name,Object.fromEntries(r.map(([c,a])=>[c,a.length]))]});return Object.fromEntries(e)}function D({calls:n,samples:e}){let t=Object.entries(n).flatMap(([r,c])=>Object.entries(c).map(([a,i])=>({arm:r,model:a,count:i})));return[t,...t.map(r=>[r]),...Object.keys(n).map(r=>t.filter(c=>c.arm===r)),...E(t,({model:r})=>r).values()].map(r=>z(r,({count:c})=>c)).flatMap(r=>[r,r/e])}function*Ee(n){let{plan:e,calls:t}=n,o=n.output.claims.calls;for(let{name:a,models:i}of e.arms)for(let m of i.filter(u=>!t[a]?.[u]))yield`The plan has the arm ${a} call ${m}, but the gateway answered no such call.`;for(let a of Object.keys({...t,...o}))for(let i of Object.keys({...t[a],...o[a]})){let[m,u]=[o[a]?.[i]??0,t[a]?.[i]??0];m!==u&&(yield`claims.json gives ${a} ${m} calls to ${i}. The gateway answered ${u}.`)}let s=P(n),r=[...new Set(Object.values(t).flatMap(Object.keys))];for(let[a]of s.matchAll(j))r.some(i=>we(a,i))||(yield`The report names ${a}. The gateway saw ${r.join(", ")||"no model"}.`);let c=D(n);for(let a of y(s.replace(j,"model")))!Re.test(a.after)||c.some(i=>w(a,i))||(yield`The report counts ${a.text} model calls, which the gateway's ledger does not.`)}async function Oe(n,e){let{method:t,rest:o}=W(n),s=Ie(n),r=$e(n.output.results),c=p=>[...r].filter(([,f])=>w(p,f)).map(([f])=>f),a=p=>Ce(p,n).filter(f=>!s.some(v=>w(f,v))),[i,m]=[a(t),a(o)],u=[...Le(n)];for(let{text:p}of[...i,...m].filter(f=>c(f).length===0))u.push(`The report states ${p}, which is in neither results.json nor the plan.`);let l=new Set(i.flatMap(c)),d=m.filter(({step:p,isPercent:f})=>p<1||f).map(p=>({text:p.text,keys:c(p)})).filter(({keys:p})=>p.length>0&&!p.some(f=>l.has(f))),g=d.length>0&&await e(Ne(n));if(!g)return u;let h=$e(g);for(let{text:p,keys:f}of d){let v=f.map(x=>r.get(x));v.some(x=>x===0||x===1)||f.some((x,ve)=>h.get(x)!==v[ve])||u.push(`The report states ${p} as a result, but ${f[0]} stays the same when the rows change. Compute it from them or, if it is a parameter, state it under Method.`)}return u}function $e(n){let e=Object.entries(B(n));return new Map(e.filter(t=>typeof t[1]=="number"))}function Ce(n,{calls:e}){let t=Object.values(e).flatMap(Object.keys).reduce((s,r)=>s.replaceAll(r,"model"),n).replace(j,"model"),o=y(t).filter(s=>!S(s));return[...E(o,s=>`${s.text} ${s.isPercent}`).values()].map(([s])=>s)}function Ne({plan:n,output:e}){let t=se("disturbed"),o=n.metrics.map(({name:s})=>s);return[...E(e.rows,({arm:s})=>s).values()].flatMap(s=>s.map(({sample:r})=>{let c=Object.entries(s[0]).map(([a,i])=>{let m=o.includes(a)||!Number.isInteger(i);return typeof i!="number"||!m?[a,i]:[a,i*(1-t()/2)+t()/4]});return{...Object.fromEntries(c),sample:r}}))}function*Le({plan:n,output:e}){for(let{name:t}of n.arms){let o=e.results.means[t]??{};for(let s of new Set([...n.metrics.map(r=>r.name),...Object.keys(o)])){let r=G(ae(e.rows,t,s),a=>a),c=o[s];c!==void 0&&Math.abs(c-r)<=1e-4*Math.abs(r)+1e-12||(yield`results.json has ${c??"nothing"} at means.${t}.${s}. The rows give ${r}.`)}}}function Ie(n){let{plan:e,samples:t,output:o,effect:s}=n,{alpha:r}=e.test,c=[...e.arms,...e.metrics].map(({description:i})=>i),a=[t,o.rows.length,e.arms.length,r,1-r,oe];return[...e.arms.flatMap(({name:i})=>Object.values(o.results.means[i]??{})),...o.claims.tests.map(({p:i})=>i),...y([e.title,e.design,...c].join(`
`)).map(({value:i})=>i),...D(n),...a,s.difference,...s.interval]}var We=/(?<!non-?)\bsignificant(?:ly)?\b(?! (?:digits|figures))/i,Fe=V(/(?:\b(?:no|not|never|cannot|fail(?:s|ed)?)|n't)\b(?: \S+){0,5} $/,/\bwithout (?:\S+ing |an?y? |statistically ){0,3}$/,/\b(?:none|neither|no evidence|if|whether|hypothes\w+ (?:is |was )?that)\b/),De=/^[^.]{0,40}[:?|=] ?(?:no|false)\b/i,ze=/\b(?:considered|deemed|counts? as|threshold|(?:if|when) p\b)/i;function*je(n){let{plan:e,output:t,effect:o}=n,s=[];for(let l of t.claims.tests){let d=`${l.treatment} against ${l.baseline} on ${l.metric}`,g=ie(t.rows,l),h=g&&ce(e.test.method,g);if(!h)yield`claims.json tests ${d}, for which there are no rows.`;else if(l.p>=h.least&&l.p<=h.most)s.push(l);else{let p=`${e.test.method} on the rows gives ${h.p.toPrecision(3)}`;yield`claims.json has p = ${l.p} for ${d}, but ${p}.`}}let{metric:r,treatment:c,baseline:a}=e.test,i=s.find(l=>l.metric===r&&l.treatment===c&&l.baseline===a),{conclusion:m}=t.claims,u=i?le(e.test,o.difference,i.p):o.conclusion;m!==u?yield`claims.json concludes "${m}". The rows give "${u}".`:!i&&u!=="inconclusive"&&(yield`claims.json concludes "${m}" without a sound test of ${c} against ${a} on ${r}.`),yield*Ge(n,s)}function*Ge(n,e){let{test:t,metrics:o}=n.plan,s=e.filter(({p:r})=>r<t.alpha).map(({metric:r})=>r);for(let r of P(n).split(/[.;!]\s|\n|\b(?:but|while|whereas)\b/i)){let c=r.search(We),a=Fe.test(r.slice(0,c))||De.test(r.slice(c)),i=!ze.test(r)&&!(c>=0&&a),m=o.map(({name:l})=>l).filter(l=>qe(r,l)),u=s.some(l=>m.length===0||m.includes(l));c>=0&&i&&!u&&(yield`No test shows what the report calls significant: "${r.trim().slice(0,120)}"`);for(let l of y(r)){let d=S(l);if(!d||!i&&l.value===t.alpha)continue;let g=({p:h})=>d==="="?w(l,h):d==="<"?h<=l.value:h>=l.value;e.some(g)||(yield`The report states p ${d} ${l.text}, which no sound test gives.`)}}}function qe(n,e){return new RegExp(`\\b${e.replaceAll("_","[_ ]")}\\b`,"i").test(n)}async function Kt(n){let e=await n.host.backend(),t={...n.sandbox,ports:await Be(n)};try{let o=n.spare?.open()??Y.open(e,t),s=await Q(o,a=>He(n,new M(n,a))),[r]=s.findings;return{signature:(r&&{...$("unfaithful",r.message),fingerprint:`Not so: ${ue[r.check]}`})??null,log:"",audit:s}}catch(o){let s=(r,c="")=>({signature:r,log:c,audit:null});return o instanceof b?s(o.signature,o.log):o instanceof _?s($("bad_results",o.message)):o instanceof q?s($("sandbox_killed",`The code cannot be laid out: ${o.message}`)):s(await X(o,e))}}async function Be({plan:n,gateway:e}){if(K(n).length===0)return new Map;if(!e)throw new Error("An experiment that calls a model was given no gateway.");let t=e.open({models:[],usd:0});return await t.close(),new Map([[18080,t.port]])}async function He({plan:n,mode:e},t){let o=[],s=[];for(let l of n.arms){let d=await t.measure(l);o.push(d.trace),s=s.concat(d.rows)}let r=await t.analyze(s),c=xe(o),a=me(n,s),i={plan:n,samples:n.samples[e],output:r,calls:c,effect:a},m=(l,d)=>[...new Set(d)].slice(0,10).map(g=>({check:l,message:g})),u=[...m("executed",ge(n,o)),...m("ledger",Ee(i)),...m("numbers",await Oe(i,l=>t.reanalyze(l))),...m("significance",je(i)),...m("ablation",await he(n,o,t))];return{output:r,findings:u,effect:a,calls:c}}export{b as a,M as b,I as c,Kt as d};
