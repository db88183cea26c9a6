import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
import{c as a,d as b,e as c}from"./chunk-ZCIF5XDW.js";import"./chunk-X3FFY2V2.js";import"./chunk-24WVLVZV.js";import"./chunk-RHOW2YES.js";import"./chunk-OX2GNAQO.js";export{c as keyVariables,a as modelProblems,b as routeFor};
