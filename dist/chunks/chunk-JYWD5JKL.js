import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
import{m as i}from"./chunk-Q6UTUJLW.js";import{a as r}from"./chunk-FX6HG3K6.js";function d(o,e,n){let t=o;for(let{id:s,name:m}of e)r(n,s)()>=1/3&&(t=i(t,m,n)[0]?.source??t);return t}export{d as a};
