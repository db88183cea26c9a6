import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
import{a as n}from"./chunk-H7FTCI5Z.js";async function u(a,i,t){let o=new n({concurrency:i}),e=[];for(let s of a)await o.onSizeLessThan(i),o.add(async()=>{e.length===0&&await t(s).catch(r=>e.push(r))});if(await o.onIdle(),e.length>0)throw e[0]}export{u as a};
