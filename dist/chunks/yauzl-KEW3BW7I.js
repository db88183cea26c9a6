import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
import{a}from"./chunk-DDK2VDN5.js";import"./chunk-OX2GNAQO.js";export default a();
