import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
import{a as R,b as S}from"./chunk-TLWSIAQG.js";import{a as J}from"./chunk-JYWD5JKL.js";import"./chunk-LRKQAMIY.js";import{a as b}from"./chunk-EILMESLL.js";import"./chunk-JKJQ5LPV.js";import"./chunk-435WM7FX.js";import{a as A}from"./chunk-IQSJOEUF.js";import{a as g,b as I,c as Y,d as y,e as L,f as v,h as N,i as W,j as q,l as z}from"./chunk-JP3LPOYY.js";import"./chunk-HEQSBF5A.js";import"./chunk-4JHZSZFA.js";import{a as D,b as f,c as G,d as x,e as w,f as P}from"./chunk-5E6C7KDM.js";import{b as $}from"./chunk-2TSTTVRR.js";import"./chunk-WTLG7KZZ.js";import"./chunk-7PB6CJSM.js";import{d as F,e as O,f as B,i as _}from"./chunk-Q6UTUJLW.js";import"./chunk-P5NG7KJ6.js";import"./chunk-J3J6DFSJ.js";import"./chunk-MFSPO7GM.js";import"./chunk-KXZLMMOW.js";import"./chunk-CB6ZL6VO.js";import"./chunk-57AF7UFU.js";import"./chunk-WGGO7KZY.js";import"./chunk-V5O33I2B.js";import"./chunk-76D2ZJY2.js";import"./chunk-EUVZUXBI.js";import"./chunk-A2ZMEGLD.js";import"./chunk-65MUFDOA.js";import"./chunk-TM6ZYWET.js";import"./chunk-WAT3MZBG.js";import"./chunk-ENTSTBYJ.js";import"./chunk-EOJYB2SZ.js";import"./chunk-BE3V23GG.js";import"./chunk-AWUFYLRZ.js";import"./chunk-KHPRD75N.js";import{c as H}from"./chunk-UR5AS7CP.js";import"./chunk-FX6HG3K6.js";import"./chunk-HDZG5TS3.js";import"./chunk-GMGZBEVU.js";import{d as E,f as j,g as C}from"./chunk-N5HBYWM6.js";import{b as T}from"./chunk-MYL6X2RW.js";import"./chunk-BD77GPIB.js";import"./chunk-33JPXRMC.js";import"./chunk-MBLGOC26.js";import"./chunk-L7R42XBS.js";import"./chunk-BWVXM46B.js";import{a as u}from"./chunk-AJIBUQIG.js";import"./chunk-NHTEJZVK.js";import"./chunk-P4MXMWZV.js";import"./chunk-FK44EA3K.js";import"./chunk-VNY5W6JJ.js";import"./chunk-F3P2TLLD.js";import"./chunk-PQMS6I6Q.js";import{a as M}from"./chunk-RT53TQ2E.js";import"./chunk-PERMZHZG.js";import"./chunk-XNGM4SDT.js";import"./chunk-24WVLVZV.js";import"./chunk-VTR57BO7.js";import"./chunk-E4J6ZCX2.js";import"./chunk-MHFMQTI2.js";import"./chunk-RHOW2YES.js";import"./chunk-SPWB5ZOD.js";import"./chunk-OX2GNAQO.js";var K=`# {{title}}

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
`;var X=40;function l({arms:i}){let e=`raise NotImplementedError
`,t=i.map(r=>`def ${H(r)}(sample, seed):
    ${e}`);return new Map([[f,t.join(`

`)],[G,e]])}function Q(i,e){let{title:t,plan:r,seed:o,tolerance:a,resources:c}=i.task.spec,p=[...y(i)].slice(0,X),d=A(K,{title:t,workspace:T.workspace,plan:M(r,100).trimEnd().replace(/^(?=.)/gm,"    "),contract:D.trim(),given:p.map(n=>`- \`${n}\``).join(`
`),command:x,seed:o,mode:g,seconds:c.time,tolerance:B(a)}),s=new Map([...i.codeblocks,...w(r),...l(r)]);return{masked:e,prompt:d,files:s.set(E.prompt,d),commands:[x],commandSeconds:c.time,solution:n=>Z(i,n)}}function Z({task:i,reference:e},t){if(t===void 0)return e;let o=[...L(e,i.spec.plan).values()].map(({name:a})=>({id:a,name:a}));return new Map(e).set(f,J(e.get(f)??"",o,t))}var k=class{#e;#t;#o=new Map;#r=new Map;constructor(e,t){this.#e=e,this.#t=[e.task.spec.seed,t]}expected(){return Promise.all(this.#t.map(e=>b(this.#o,`${e}`,()=>this.#n(e),C)))}async grade({files:e,otherChanges:t,deleted:r}){let o=y(this.#e),a=Object.entries(e).filter(([m])=>!o.has(m)),c=new Map([...l(this.#e.task.spec.plan),...a]),p=await b(this.#r,P(c),()=>this.#s(c)),d=[...Object.keys(e),...t,...r].filter(m=>o.has(m)),s=t.filter(m=>!o.has(m)&&!$(m)),n=[...d.map(m=>`${m}: a given file`),...s.map(m=>`${m}: not a Python module that can be read`)],h=p.signature&&d[0]&&u("dropped_edits",`Dropped ${n[0]}. Then: ${p.signature.evidence}`);return{...p,signature:h||p.signature,dropped:n,answerMatched:null}}async#n(e){let{task:t,host:r,environment:o,machine:a,codeblocks:c}=this.#e,p=P(new Map([...c,...w(t.spec.plan)])),d=[t.hash,p,o.key,a.hardware,e],s=await r.snapshots.remember("reference-rows",d,()=>W(this.#e,e)),n=e===t.spec.seed&&z(t.spec,t.gold,s);if(n)throw new j(n);return s}async#s(e){let{spec:t}=this.#e.task,r=[];for(let{seed:o,rows:a}of await this.expected()){let{signature:c,audit:p}=await N(this.#e,e,o);if(c||!p)return{signature:c,comparisons:r};let d=o===t.seed?"public":"fresh",s=q(t,a,p.output.rows);r.push(..._(s,g,d));let n=F(s);if(!n)continue;let m=`${d==="fresh"?"Rows, on the fresh seed only":"Rows"}: ${O(n)}`;return{signature:u("numerical_divergence",m),comparisons:r}}return{signature:null,comparisons:r}}};async function Re(i,e,t){let{plan:r}=i.spec,o=await Y(await I(i),e),a=new k(o,t),c=v(o.reference,r),p=new S(()=>c,e.snapshots),d={entries:o.entries,originals:l(r)};return{sandbox:o.sandbox,machine:o.machine,verify:async()=>{await a.expected()},withGraderReady:s=>o.spare.during(s),pose:s=>Q(o,s),collect:(s,n)=>R(d,s,n),grade:(s,n)=>a.grade(n),explain:ee,flags(s,{files:n},h){let U={ok:!0,bodies:v(new Map(Object.entries(n)),r),unimplemented:[]};return p.flags([...c.keys()],U,h)}}}function ee(i,e){return i?.kind!=="step_limit"||!e||e.kind==="unimplemented"?null:u("debug_exhausted",`No steps left. Last failure: ${e.evidence}`)}export{Re as prepare};
