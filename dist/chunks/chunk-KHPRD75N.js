import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
var e={chat:"/chat/completions",responses:"/responses",embeddings:"/embeddings",messages:"/messages"};function r(n){return Object.keys(e).find(o=>e[o]===n)}export{e as a,r as b};
