import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
function o(e){let t=new Map;return n=>(t.has(n)||t.set(n,e(n)),t.get(n))}export{o as a};
