import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
import{b as o}from"./chunk-ENTSTBYJ.js";function u(n,r,t){return n.read(r,t).catch(e=>{if(e instanceof o)return null;throw e})}async function a(n,r,t){return(await u(n,r,t))?.toString()??null}export{u as a,a as b};
