import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
import{release as n}from"node:os";var t=class extends Error{},r={workspace:"/workspace",task:"/task",tree:"/lacuna/tree",upper:"/lacuna/upper"},o=[r.workspace,r.task,"/tmp","/dev/shm"];function i({processes:e}){return e*8}var a=n().localeCompare("6.6","en",{numeric:!0})>=0;export{t as a,r as b,o as c,i as d,a as e};
