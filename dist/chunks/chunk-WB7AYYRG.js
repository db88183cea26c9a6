import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
function u(n,l){if(n.length<=l)return n;let e=Math.floor(l/2),r=n.slice(0,e).replace(/[\uD800-\uDBFF]$/,""),c=n.slice(n.length-e).replace(/^[\uDC00-\uDFFF]/,"");return`${r}
[${n.length-r.length-c.length} characters left out]
${c}`}export{u as a};
