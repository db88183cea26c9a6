import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
import{b as n}from"./chunk-MHFMQTI2.js";import{once as r}from"node:events";function c({json:i},t,o){process.stdout.write(`${i?JSON.stringify(t,null,2):n(o()).trimEnd()}
`)}var e=2**20,s=class{#t;#i="";constructor(t){this.#t=`{
  ${JSON.stringify(t)}: [`}async add(t){this.#t+=`${this.#i}
    ${JSON.stringify(t)}`,this.#i=",",!(this.#t.length<e)&&(process.stdout.write(this.#t)||await r(process.stdout,"drain"),this.#t="")}end(t){process.stdout.write(`${this.#t}
  ],${JSON.stringify(t,null,2).slice(1)}
`)}};export{c as a,s as b};
