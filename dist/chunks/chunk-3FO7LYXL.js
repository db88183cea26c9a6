import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
import{appendFileSync as t,existsSync as e,readFileSync as i}from"node:fs";function o(n,r){t(n,`
${JSON.stringify(r)}`)}function u(n){return e(n)?i(n,"utf8").split(`
`).flatMap(r=>{try{return[JSON.parse(r)]}catch{return[]}}):[]}export{o as a,u as b};
