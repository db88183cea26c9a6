import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
import{b as o}from"./chunk-HDZG5TS3.js";import{a as e}from"./chunk-SPWB5ZOD.js";var a=["from pip._internal.commands import create_command","options, _ = create_command('download').parse_args([])","print(options.index_url, options.cert or '', sep='\\n')"].join(`
`);async function m(){let{PIP_INDEX_URL:t,PIP_CERT:i,SSL_CERT_FILE:r}=process.env,[n="",s]=t?[t,i]:((await o("python3",["-c",a],{reject:!1,cwd:"/"})).stdout??"").split(`
`);if(!URL.canParse(n))throw new e("No package index is known. Install pip (on Debian and Ubuntu: sudo apt-get install python3-pip), or set PIP_INDEX_URL.");return{url:new URL(n.endsWith("/")?n:`${n}/`),certificates:s||r||void 0}}export{m as a};
