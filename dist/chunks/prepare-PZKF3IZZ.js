import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
import{a as S,b as $}from"./chunk-6LNIHLRP.js";import{a as J}from"./chunk-U3QXUQNQ.js";import"./chunk-LRKQAMIY.js";import{a as b}from"./chunk-EILMESLL.js";import"./chunk-JKJQ5LPV.js";import"./chunk-ONED6AXV.js";import{a as A}from"./chunk-IQSJOEUF.js";import{a as g,b as Y,c as G,d as y,e as L,f as v,h as N,i as W,j as q,l as z}from"./chunk-VLG2Z6CY.js";import"./chunk-7M66NG4D.js";import"./chunk-4JHZSZFA.js";import{a as D,b as f,c as H,d as x,e as w,f as P}from"./chunk-WNU2WBPQ.js";import{b as F}from"./chunk-2TSTTVRR.js";import"./chunk-WTLG7KZZ.js";import"./chunk-7PB6CJSM.js";import{d as R,e as O,f as B,i as _}from"./chunk-H2T6FWML.js";import"./chunk-P5NG7KJ6.js";import"./chunk-J3J6DFSJ.js";import"./chunk-MFSPO7GM.js";import"./chunk-KXZLMMOW.js";import"./chunk-CB6ZL6VO.js";import"./chunk-57AF7UFU.js";import"./chunk-WGGO7KZY.js";import"./chunk-6XCUMUVH.js";import"./chunk-I6DQJIFD.js";import"./chunk-DCTOS4FT.js";import"./chunk-PWM6FCRB.js";import"./chunk-65MUFDOA.js";import"./chunk-JS2QUDRE.js";import"./chunk-BHQUTMA3.js";import"./chunk-FCPQP5T7.js";import"./chunk-GBUMP4KV.js";import"./chunk-OHQXCPTL.js";import"./chunk-AWUFYLRZ.js";import"./chunk-W63NK77T.js";import{c as I}from"./chunk-UR5AS7CP.js";import"./chunk-FX6HG3K6.js";import"./chunk-HDZG5TS3.js";import"./chunk-GMGZBEVU.js";import{d as E,f as j,g as C}from"./chunk-N5HBYWM6.js";import{b as T}from"./chunk-MYL6X2RW.js";import"./chunk-BD77GPIB.js";import"./chunk-33JPXRMC.js";import"./chunk-MBLGOC26.js";import"./chunk-L7R42XBS.js";import"./chunk-BWVXM46B.js";import{a as l}from"./chunk-AJIBUQIG.js";import"./chunk-NHTEJZVK.js";import"./chunk-P4MXMWZV.js";import"./chunk-FK44EA3K.js";import"./chunk-VNY5W6JJ.js";import"./chunk-F3P2TLLD.js";import"./chunk-PQMS6I6Q.js";import{a as M}from"./chunk-RT53TQ2E.js";import"./chunk-PERMZHZG.js";import"./chunk-XNGM4SDT.js";import"./chunk-24WVLVZV.js";import"./chunk-VTR57BO7.js";import"./chunk-E4J6ZCX2.js";import"./chunk-MHFMQTI2.js";import"./chunk-RHOW2YES.js";import"./chunk-SPWB5ZOD.js";import"./chunk-OX2GNAQO.js";var K=`# {{title}}

Build the experiment that this plan describes, in {{workspace}}.

## Plan

{{plan}}

## Your code

{{contract}}

These files are given. Read them, and import what you need. Changes to them are dropped.

{{given}}

Run it with \`{{command}}\`. \`SEED\` is already set, to {{seed}}, and \`PILOT_MODE\` to {{mode}}. There
is no network, and this plan calls no model.

## How your work is graded

Your Python files, and no others, are copied to a clean machine. There the experiment is run and
audited, on this seed and on another that you do not know. Each time it has {{seconds}} seconds, in
which every treated arm runs three times. You pass if:

- it completes, and keeps every rule above;
- each metric of each row is within {{tolerance}} of what the design gives. So follow the design to
  the letter, random draws included, and round nothing in a row.

Whether the hypothesis holds makes no difference. Report what you find.
`;var X=40;function u({arms:i}){let e=`raise NotImplementedError
`,t=i.map(o=>`def ${I(o)}(sample, seed):
    ${e}`);return new Map([[f,t.join(`

`)],[H,e]])}function Q(i,e){let{title:t,plan:o,seed:n,tolerance:a,resources:c}=i.task.spec,p=[...y(i)].slice(0,X),d=A(K,{title:t,workspace:T.workspace,plan:M(o,100).trimEnd().replace(/^(?=.)/gm,"    "),contract:D.trim(),given:p.map(r=>`- \`${r}\``).join(`
`),command:x,seed:n,mode:g,seconds:c.time,tolerance:B(a)}),s=new Map([...i.codeblocks,...w(o),...u(o)]);return{masked:e,prompt:d,files:s.set(E.prompt,d),commands:[x],commandSeconds:c.time,solution:r=>Z(i,r)}}function Z({task:i,reference:e},t){if(t===void 0)return e;let n=[...L(e,i.spec.plan).values()].map(({name:a})=>({id:a,name:a}));return new Map(e).set(f,J(e.get(f)??"",n,t))}var k=class{#e;#t;#o=new Map;#n=new Map;constructor(e,t){this.#e=e,this.#t=[e.task.spec.seed,t]}expected(){return Promise.all(this.#t.map(e=>b(this.#o,`${e}`,()=>this.#r(e),C)))}async grade({files:e,otherChanges:t,deleted:o}){let n=y(this.#e),a=Object.entries(e).filter(([m])=>!n.has(m)),c=new Map([...u(this.#e.task.spec.plan),...a]),p=await b(this.#n,P(c),()=>this.#s(c)),d=[...Object.keys(e),...t,...o].filter(m=>n.has(m)),s=t.filter(m=>!n.has(m)&&!F(m)),r=[...d.map(m=>`${m}: a given file`),...s.map(m=>`${m}: not a Python module that can be read`)],h=p.signature&&d[0]&&l("dropped_edits",`Dropped ${r[0]}. Then: ${p.signature.evidence}`);return{...p,signature:h||p.signature,dropped:r,answerMatched:null}}async#r(e){let{task:t,host:o,environment:n,machine:a,codeblocks:c}=this.#e,p=P(new Map([...c,...w(t.spec.plan)])),d=[t.hash,p,n.key,a.hardware,e],s=await o.snapshots.remember("reference-rows",d,()=>W(this.#e,e)),r=e===t.spec.seed&&z(t.spec,t.gold,s);if(r)throw new j(r);return s}async#s(e){let{spec:t}=this.#e.task,o=[];for(let{seed:n,rows:a}of await this.expected()){let{signature:c,audit:p}=await N(this.#e,e,n);if(c||!p)return{signature:c,comparisons:o};let d=n===t.seed?"public":"fresh",s=q(t,a,p.output.rows);o.push(..._(s,g,d));let r=R(s);if(!r)continue;let m=`${d==="fresh"?"Rows, on the fresh seed only":"Rows"}: ${O(r)}`;return{signature:l("numerical_divergence",m),comparisons:o}}return{signature:null,comparisons:o}}};async function Se(i,e,t){let{plan:o}=i.spec,n=await G(await Y(i),e),a=new k(n,t),c=v(n.reference,o),p=new $(()=>c,e.snapshots),d={entries:n.entries,originals:u(o)};return{sandbox:n.sandbox,machine:n.machine,verify:async()=>{await a.expected()},pose:s=>Q(n,s),collect:(s,r)=>S(d,s,r),grade:(s,r)=>a.grade(r),explain:ee,flags(s,{files:r},h){let U={ok:!0,bodies:v(new Map(Object.entries(r)),o),unimplemented:[]};return p.flags([...c.keys()],U,h)}}}function ee(i,e){return i?.kind!=="step_limit"||!e||e.kind==="unimplemented"?null:l("debug_exhausted",`No steps left. Last failure: ${e.evidence}`)}export{Se as prepare};
