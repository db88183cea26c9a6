import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
async function u(n,{question:l,tries:i,remedy:t},a){let r=[{role:"user",text:l}];for(let o=1;;o++){let e=await n({messages:r});if(!e.ok)return{ok:!1,why:e.stop.evidence};let s=a(e.value);if(s.ok||o===i)return s;let p=t?`${s.why}
${t}`:s.why;r.push(e.value,{role:"user",text:p})}}export{u as a};
