import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
import{a}from"./chunk-IQSJOEUF.js";function m(e){return e.replace(/[&<>"']/g,r=>`&#${r.charCodeAt(0)};`)}var i=`<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="color-scheme" content="light dark">
    <meta
      http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src {{scriptSources}}; style-src 'unsafe-inline'; img-src 'self' file: data:; base-uri 'none'; form-action 'none'"
    >
    <meta name="description" content="How often AI agents rewrite missing research code well enough to reproduce a paper's results.">
    <title>{{title}}</title>
    <link rel="icon" href="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Cpath d='M1 3h14M1 8h3m8 0h3M1 13h14' stroke='%232a6fd6' stroke-width='3'/%3E%3C/svg%3E">
    {{style}}
  </head>
  <body>
    <header class="masthead">
      <a href="{{home}}" class="brand">
        <svg viewBox="0 0 16 16" aria-hidden="true"><path d="M1 3h14M1 8h3m8 0h3M1 13h14"/></svg>
        {{site}}
      </a>
      {{links}}
    </header>
    <main>
      {{main}}
    </main>
    {{scripts}}
  </body>
</html>
`;var n=`:root {
  --page: #fdfdfc;
  --panel: #f4f4f1;
  --rule: #e2e2dd;
  --ink: #191c21;
  --muted: #5d646e;
  --faint: #b4b8be;
  --accent: #1d5fbf;
  --heat: #76a9f0;
  --good: #17703c;
  --bad: #b3302a;
  --warn: #8a5a00;
  --series-1: #1d5fbf;
  --series-2: #d9700a;
  --series-3: #12897b;
  --series-4: #b8438f;
  --series-5: #7a5cd0;
  --series-6: #86801a;
  --mono: ui-monospace, "SF Mono", "Cascadia Mono", Menlo, "DejaVu Sans Mono", monospace;
}

@media (prefers-color-scheme: dark) {
  :root {
    --page: #111418;
    --panel: #1a1e24;
    --rule: #2b3139;
    --ink: #e8eaed;
    --muted: #9ba3ae;
    --faint: #545c67;
    --accent: #7fb0ff;
    --heat: #265fb5;
    --good: #62c98a;
    --bad: #f58b82;
    --warn: #e3b355;
    --series-1: #7fb0ff;
    --series-2: #f5a050;
    --series-3: #48c4b3;
    --series-4: #ea86c6;
    --series-5: #ad98f2;
    --series-6: #c5bf55;
  }
}

* {
  box-sizing: border-box;
}

body {
  max-width: 72rem;
  margin: 0 auto;
  padding: 0 clamp(1rem, 4vw, 2.5rem) 4rem;
  background: var(--page);
  color: var(--ink);
  font:
    15px / 1.5 Inter,
    system-ui,
    sans-serif;
  overflow-wrap: anywhere;
}

h1 {
  margin: 2.25rem 0 0.5rem;
  font-size: clamp(1.6rem, 4.5vw, 2.25rem);
  font-weight: 650;
  line-height: 1.15;
  letter-spacing: -0.025em;
  outline: none;
}

h2 {
  margin: 0 0 0.75rem;
  font-size: 1.2rem;
  font-weight: 620;
  letter-spacing: -0.01em;
}

h3 {
  margin: 0;
  color: var(--ink);
  font-size: 1rem;
  font-weight: 600;
}

section {
  margin-top: 2.75rem;
}

a {
  color: var(--accent);
  text-decoration: none;
}

a:hover {
  text-decoration: underline;
}

:focus-visible:not(h1) {
  outline: 2px solid var(--accent);
  outline-offset: 2px;
}

small {
  display: block;
  color: var(--muted);
  font-size: 0.8rem;
  font-weight: 400;
}

code,
pre {
  font-family: var(--mono);
  font-size: 0.8rem;
}

pre {
  margin: 0;
  white-space: pre-wrap;
}

button,
input,
select {
  height: 2.25rem;
  padding: 0 0.7rem;
  border: 1px solid var(--faint);
  border-radius: 6px;
  background: var(--page);
  color: inherit;
  font: inherit;
  font-size: 0.9rem;
}

button {
  cursor: pointer;
}

table {
  width: 100%;
  border-collapse: collapse;
  font-variant-numeric: tabular-nums;
}

th {
  font-weight: 400;
  text-align: left;
}

thead th {
  color: var(--muted);
  font-size: 0.8rem;
  vertical-align: bottom;
}

.number {
  text-align: right;
  white-space: nowrap;
}

.masthead {
  display: flex;
  gap: 1rem;
  justify-content: space-between;
  padding: 1rem 0;
  border-bottom: 1px solid var(--rule);
}

.masthead :is(span, a[href^="discoveries"]) {
  flex: none;
}

.brand {
  display: flex;
  gap: 0.6rem;
  align-items: center;
  margin-right: auto;
  color: inherit;
  font-weight: 620;
}

.brand svg {
  flex: none;
  width: 18px;
  stroke: var(--accent);
  stroke-width: 2.6;
}

.trail {
  margin: 1.5rem 0 -1.75rem;
  font-size: 0.9rem;
}

.trail a::after {
  display: inline-block;
  margin: 0 0.5rem;
  color: var(--faint);
  content: "/";
}

.lead {
  max-width: 44rem;
  margin: 0;
  color: var(--muted);
  font-size: 1.05rem;
}

.note {
  margin: 0.75rem 0;
  color: var(--muted);
  font-size: 0.85rem;
}

.callout {
  padding: 0.6rem 0.9rem;
  border-radius: 6px;
  background: var(--panel);
  font-size: 0.9rem;
}

.facts {
  display: flex;
  flex-wrap: wrap;
  gap: 0.75rem clamp(1.5rem, 4vw, 2.75rem);
  margin: 1.5rem 0;
}

.facts dt {
  color: var(--muted);
  font-size: 0.8rem;
}

.facts dd {
  margin: 0;
  font-size: 1.1rem;
  font-weight: 560;
}

.tag {
  display: inline-block;
  padding: 0 0.45rem;
  border-radius: 1rem;
  background: color-mix(in srgb, currentcolor 12%, transparent);
  color: var(--muted);
  font-size: 0.72rem;
  font-weight: 500;
  line-height: 1.6;
  letter-spacing: 0;
  vertical-align: middle;
  white-space: nowrap;
}

.tag.incomplete {
  color: var(--warn);
}

.tag.flagged {
  color: var(--bad);
}

.scroller {
  overflow: auto;
  max-height: 85vh;
}

.snippet {
  margin-top: 0.4rem;
  padding: 0.5rem 0.7rem;
  border-radius: 6px;
  background: var(--panel);
  user-select: all;
}

img {
  max-width: 100%;
}
`;function u({style:e,links:r="",scripts:t="",...o}){return a(i,{...o,style:`<style>${n}${e}</style>`,links:r,scripts:t,scriptSources:t?"'self' file:":"'none'"})}export{m as a,u as b};
