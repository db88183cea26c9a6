import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
import{b as k,c as z}from"./chunk-CXZKMMGR.js";import{b as T,c as B}from"./chunk-XGCGUBLK.js";import"./chunk-RNPREGZ4.js";import{c as j,e as H,l as R}from"./chunk-XPPVZJWJ.js";import"./chunk-6CYX4QRC.js";import"./chunk-6BCXBI4Z.js";import{c as x,f as y}from"./chunk-FNPVGJPQ.js";import{b as P}from"./chunk-VC33L424.js";import"./chunk-TWQEGKID.js";import"./chunk-7ZSVN24L.js";import{a as S,b as A}from"./chunk-JDFQUB6O.js";import"./chunk-TZUFMKJ6.js";import"./chunk-H3IYSC64.js";import"./chunk-WB7AYYRG.js";import"./chunk-56BK3CQT.js";import"./chunk-H7FTCI5Z.js";import"./chunk-UM54IKPW.js";import"./chunk-X6GM5KH5.js";import"./chunk-VZPCKQM6.js";import{c as v,e as $}from"./chunk-2XTGO36H.js";import"./chunk-XNYN3HND.js";import"./chunk-TG4G4M4F.js";import"./chunk-KQICK6OQ.js";import"./chunk-ONBMWAQO.js";import"./chunk-KX52EQ35.js";import"./chunk-DKEB554B.js";import"./chunk-YSMP5TDN.js";import"./chunk-IQSJOEUF.js";import"./chunk-HM6IV6PY.js";import"./chunk-4JHZSZFA.js";import{f as w}from"./chunk-5E6C7KDM.js";import"./chunk-2TSTTVRR.js";import"./chunk-WTLG7KZZ.js";import"./chunk-7PB6CJSM.js";import"./chunk-ENTSTBYJ.js";import"./chunk-EOJYB2SZ.js";import"./chunk-BE3V23GG.js";import"./chunk-KHPRD75N.js";import"./chunk-UR5AS7CP.js";import"./chunk-FX6HG3K6.js";import"./chunk-HDZG5TS3.js";import"./chunk-MYL6X2RW.js";import"./chunk-BD77GPIB.js";import"./chunk-33JPXRMC.js";import"./chunk-MBLGOC26.js";import"./chunk-L7R42XBS.js";import"./chunk-AJIBUQIG.js";import"./chunk-NHTEJZVK.js";import"./chunk-FK44EA3K.js";import"./chunk-VNY5W6JJ.js";import"./chunk-F3P2TLLD.js";import"./chunk-RT53TQ2E.js";import"./chunk-PERMZHZG.js";import"./chunk-XNGM4SDT.js";import"./chunk-24WVLVZV.js";import"./chunk-VTR57BO7.js";import"./chunk-E4J6ZCX2.js";import{a as b}from"./chunk-MHFMQTI2.js";import"./chunk-RHOW2YES.js";import"./chunk-SPWB5ZOD.js";import"./chunk-OX2GNAQO.js";import{join as G}from"node:path";var M=`main > h2 {
  margin-top: 2.5rem;
}

main > :is(p, pre, figure) {
  max-width: 52rem;
}

main > pre {
  margin: 0.75rem 0;
  padding: 0.75rem 1rem;
  border-radius: 6px;
  background: var(--panel);
}

figure {
  margin: 1.5rem 0;
  color: var(--muted);
  font-size: 0.85rem;
}

figure img {
  border-radius: 6px;
}

.scroller {
  max-height: none;
  margin: 1rem 0;
}

table {
  min-width: 46rem;
}

th,
td {
  padding: 0.45rem 1.25rem 0.45rem 0;
  border-bottom: 1px solid var(--rule);
  vertical-align: baseline;
  overflow-wrap: normal;
}

td a {
  display: block;
  min-width: 5rem;
}

td a code {
  font: inherit;
}
`;var m=e=>S(b(e));function u(e){return[e].flat().map(t=>typeof t=="string"?m(t):`<code>${m(t.untrusted)}</code>`).join("")}var O=e=>m(v(e,String)),C=(e,t)=>`<a href="${m(e)}">${t}</a>`;function I({head:e,align:t,rows:i},o=[]){let d=(a,r,s)=>`<tr>${r.map((n,g)=>{let f=s&&g===0?C(s,u(n)):u(n);return`<${a}${t[g]==="r"?' class="number"':""}>${f}</${a}>`}).join("")}</tr>`,c=i.map((a,r)=>d("td",a,o[r])).join(`
`);return`<div class="scroller">${`<table><thead>${d("th",e)}</thead><tbody>${c}</tbody></table>`}</div>`}function F(e){if("heading"in e)return`<h2>${m(e.heading)}</h2>`;if("paragraph"in e)return`<p>${u(e.paragraph)}</p>`;if("verbatim"in e)return`<pre>${m(e.verbatim.trimEnd())}</pre>`;if("table"in e)return I(e.table,e.links);let{file:t,caption:i}=e.figure;return`<figure>${`<img src="${m(t)}" alt="Plot">`}<figcaption>${u(i)}</figcaption></figure>`}function q({title:e,blocks:t},{site:i,home:o,trail:d}){let c=d.map(({label:a,address:r})=>C(r,m(a))),p=c.length>0?`<nav class="trail">${c.join("")}</nav>`:"";return A({title:`${O(e)} \xB7 ${m(i)}`,site:m(i),home:o,style:M,main:[p,`<h1>${O(e)}</h1>`,...t.map(F)].join(`
`)})}function me(e){return(t,i)=>J(e,t,i)}async function J(e,t,i){let o=await x(e),[d,c]=[await R(o),await j(o)],p=await H(o),a=(r,s)=>{let l=h=>`${"../".repeat(s.length-h)}index.html`,g=["Discoveries",...s].slice(0,Math.min(s.length,2)).map((h,D)=>({label:h,address:l(D)})),f=q(r,{site:i,home:l(-1),trail:g});B(r,G(t,...s),"index.html",f)};a(k(d,c),[]);for(let r of await y(o)){let s=d.ideas.find(({name:n})=>n===r.name),l=p.filter(n=>n.idea===r.name);s&&a(z(r,s,l,c.get(r.name)),[r.name]);for(let n of l){let{title:g,blocks:f}=await T(n.folder);a({title:g,blocks:[...f,...K(n)]},[r.name,`${n.attempt}`,n.mode])}}}function K({folder:e,run:t}){let i=P(e);if(i.size===0)return[];let o=[...i].flatMap(([c,p])=>[{paragraph:$(c,200)},{verbatim:p}]),d={paragraph:"The code has been edited since it was run, so it is not shown."};return[{heading:"Code"},...w(i)===t.code?o:[d]]}export{me as discoveryPages};
