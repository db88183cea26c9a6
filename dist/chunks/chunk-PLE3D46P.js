import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
function e(r){return`'${r.replaceAll("'","'\\''")}'`}export{e as a};
