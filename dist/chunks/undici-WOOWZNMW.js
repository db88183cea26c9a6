import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
import{a}from"./chunk-Q2AS7PGN.js";import"./chunk-OX2GNAQO.js";export default a();
