import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
import{a as O}from"./chunk-PLE3D46P.js";import{b as R}from"./chunk-JMO47GPB.js";import{b as k}from"./chunk-HDZG5TS3.js";import{b as j}from"./chunk-33JPXRMC.js";import{a as y,c as d,e as g}from"./chunk-SPWB5ZOD.js";var E=300,S={labels:(t,r)=>[r],async machines(t,r){let e=async(s,o,i="")=>{let n=await k("bash",["-e","-o","pipefail","-c",t[s]],{env:{LACUNA_REPOSITORY:r,...o},input:i,reject:!1,timeout:E*1e3});if(!n.failed)return n.stdout;let a=n.timedOut?`took over ${E} s`:`exited with ${n.exitCode}`;throw new Error(`The ${s} command ${a}. ${n.stderr.trim().slice(-500)}`.trim())};return{powersOff:t.powerOff,async launch({name:s,script:o,expires:i}){let n=Math.ceil((i.getTime()-Date.now())/6e4);return await e("launch",{LACUNA_RUNNER_NAME:s,LACUNA_RUNNER_MINUTES:`${n}`},o),"launched"},async list(){return[...new Set((await e("list",{})).match(/\S+/g))].map(o=>({name:o,id:o}))},async stop({name:s}){await e("stop",{LACUNA_RUNNER_NAME:s})}}}};var T={labels:(t,r)=>[r],machines:async(t,r)=>new(await import("./ec2-instances-CPNDMRF2.js")).Ec2Instances(t,r)};var L={labels:t=>t.labels};var Y={labels:L,ec2:T,command:S};function w(t){return Y[t.provider]}function U(t){return`lacuna-${j(t.toLowerCase()).slice(0,8)}`}function N(t,r){return`${U(t.repository)}-${t.runId}-${t.runAttempt}-${r}`}function M(t,r,e){return`${N(t,r)}-${e}`}function $(t,r){let[,e,s,o]=/^(.+?)-(\d+)-(\d+)-[cg]pu(?:-\d+)?$/.exec(t)??[];return e!==U(r)?null:{repository:r,runId:Number(s),runAttempt:Number(o)}}function z({gpus:t,cpuFallback:r},e){return t===0||r&&!e.runners.gpu?"cpu":"gpu"}function x(t,r){let e=r.runners[t];if(e)return e;throw new y(`lacuna.yml: runners.${t}: a task needs a GPU, but no GPU runners are set up. Add them as docs/hosting.md#runners shows.`)}function C(t,r,e){let s=x(t,e);return w(s).labels(s,N(r,t))}function b(t,r=R){return r.some(e=>{let s=t.runners[e];return s!==void 0&&w(s).machines!==void 0})}var h=class{#e;#n;#t;constructor(r,e){let[s="",o=""]=e.split("/");this.#e=r,this.#n=e,this.#t={owner:s,repo:o}}async list(){return(await this.#e.paginate(this.#e.rest.actions.listSelfHostedRunnersForRepo,{...this.#t,per_page:100}).catch(e=>this.#r(e))).filter(({name:e})=>$(e,this.#n))}async register(r,e,s){let o=async()=>{let i={...this.#t,name:r,labels:e,runner_group_id:s},{data:n}=await this.#e.rest.actions.generateRunnerJitconfigForRepo(i);return n.encoded_jit_config};try{return await o()}catch(i){g(i)!==409&&this.#r(i);let n=(await this.list()).find(a=>a.name===r);return n&&await this.remove(n),o()}}async remove({id:r}){try{let e={...this.#t,runner_id:r};await this.#e.rest.actions.deleteSelfHostedRunnerFromRepo(e)}catch(e){if(g(e)===422)return!1;g(e)!==404&&this.#r(e)}return!0}async liveAttempt(r){try{let e={...this.#t,run_id:r},{data:s}=await this.#e.rest.actions.getWorkflowRun(e);return s.status==="completed"?null:s.run_attempt??1}catch(e){if(g(e)===404)return null;this.#r(e)}}async openRuns(){let r=new Set;for(let e of["queued","in_progress"]){let s={...this.#t,status:e,per_page:100},o=this.#e.rest.actions.listWorkflowRunsForRepo;for(let{id:i}of await this.#e.paginate(o,s))r.add(i)}return[...r]}jobs(r){let e={...this.#t,run_id:r,per_page:100};return this.#e.paginate(this.#e.rest.actions.listJobsForWorkflowRun,e)}async cancel(r){await this.#e.rest.actions.cancelWorkflowRun({...this.#t,run_id:r}).catch(e=>g(e)===409||this.#r(e))}#r(r){let e=g(r);throw e!==401&&e!==403&&e!==404?r:new y(`GitHub refused to manage the runners of ${this.#n} (${e}). Use a token with write access to Administration and Actions; a workflow's GITHUB_TOKEN cannot have it.`)}};async function I(t){let{settings:r,repository:e,github:s}=t,o=new Map,i=[],n=!1,a=(c,p)=>{let l=$(c,e);l&&o.set(c,{name:c,run:l,...o.get(c),...p})},u=R.map(async c=>{let p=r.runners[c];try{let l=p&&await w(p).machines?.(p,e);if(!l)return;for(let v of await l.list())a(v.name,{machine:{...v,at:l}})}catch(l){i.push(`Cannot list the machines of runners.${c}. ${d(l)}`)}}),f=async()=>{if(b(r)){for(let c of await new h(s,e).list())a(c.name,{registration:c});n=!0}};return await Promise.all([...u,f().catch(c=>i.push(d(c)))]),{runners:[...o.values()].sort((c,p)=>c.name.localeCompare(p.name)),registered:n,problems:i}}var Q=10*6e4;async function F(t,r,e){let s=e.filter(({machine:i})=>i),o=[];for(let i of await t.openRuns()){let n=await t.jobs(i);!n.some(({status:u,labels:f,created_at:m})=>u==="queued"&&Date.now()-Date.parse(m)>Q&&f.some(c=>$(c,r)&&!s.some(({name:p})=>p.startsWith(`${c}-`))))||n.some(({status:u})=>u==="in_progress")||(await t.cancel(i),o.push(i))}return o}async function _(t){let{runners:r,problems:e}=await I(t),s=r.filter(({run:o})=>o.runId===t.runId&&o.runAttempt<=t.runAttempt);return H(s,e,t)}async function V(t){let{runners:r,registered:e,problems:s}=await I(t),o=new h(t.github,t.repository),i=new Map;for(let m of new Set(e?r.map(({run:c})=>c.runId):[]))try{i.set(m,await o.liveAttempt(m))}catch(c){s.push(`Cannot tell whether run ${m} is over. ${d(c)}`)}let n=r.filter(({run:m,machine:c})=>{let p=i.get(m.runId);return p===null||p!==void 0&&p>m.runAttempt||c?.expires!==void 0&&c.expires.getTime()<Date.now()}),a=await H(n,s,t),u=r.filter(m=>!n.includes(m)),f=e?await F(o,t.repository,u):[];for(let m of f)t.progress?.(`Cancelled run ${m}: its machines are gone.`);return{...a,cancelled:f}}async function H(t,r,e){let s=new h(e.github,e.repository),o={stopped:[],deregistered:[]};for(let{name:i,machine:n}of t)if(n)try{await n.at.stop(n),o.stopped.push(i),e.progress?.(`Stopped ${i}`)}catch(a){(await n.at.list().catch(()=>[n])).some(({id:f})=>f===n.id)&&r.push(`Cannot stop ${i}. ${d(a)}`)}for(let{name:i,registration:n}of t)if(n)try{await s.remove(n)?o.deregistered.push(i):e.progress?.(`GitHub still takes ${i} for busy. The reaper will remove it.`)}catch(a){r.push(`Cannot deregister ${i}. ${d(a)}`)}if(r.length>0)throw new Error(r.join(`
`));return o}import{setTimeout as ee}from"node:timers/promises";var G=`#!/bin/bash
# Runs one GitHub Actions job, and then ends. Lacuna sends this script to each machine that it
# launches, with the values that are checked below filled in.
set -euo pipefail

group="" private=""

finish() {
  set +e
  if [[ -n $group ]]; then kill -KILL -- "-$group" 2>/dev/null; fi
  if [[ -n $private ]]; then rm -rf "$private"; fi
  if [[ \${power_off:-} == true ]]; then shutdown -h now; fi
}
trap finish EXIT

seconds=$((\${expires:?} - $(date +%s)))
if ((seconds <= 0)); then
  echo "This runner's lifetime ended before it could start." >&2
  exit 1
fi
# Before anything that could hang, so that the machine ends even if this script never does.
if [[ \${power_off:?} == true ]]; then shutdown -h "+$((seconds / 60 + 1))"; fi

folder=\${LACUNA_RUNNER_DIR:-/opt/actions-runner}
if [[ ! -x $folder/run.sh ]]; then
  echo "$folder holds no runner. Use Lacuna's runner image, or set LACUNA_RUNNER_DIR." >&2
  exit 1
fi
private=$(mktemp -d)
# A runner keeps its credentials in its folder, so on a shared machine each needs a copy.
if [[ $power_off == false ]]; then
  cp -a "$folder/." "$private/runner"
  folder=$private/runner
fi
printf '%s' "\${hook:?}" >"$private/job-started.sh"
echo "\${expected_run:?}" >"$private/expected-run"

as_runner=()
if (($(id -u) == 0)); then
  chown -R runner: "$private"
  as_runner=(setpriv --reuid=runner --regid=runner --init-groups env HOME=/home/runner USER=runner)
fi

cd "$folder"
# Job control gives the runner a process group, which the hook and \`finish\` end as a whole.
set -m
(
  echo "$BASHPID" >"$private/process-group"
  # In the environment, since any user of the machine can read a command line.
  export ACTIONS_RUNNER_INPUT_JITCONFIG=\${credentials:?}
  export ACTIONS_RUNNER_HOOK_JOB_STARTED=$private/job-started.sh
  exec "\${as_runner[@]}" timeout --kill-after=30 "$seconds" ./run.sh
) </dev/null &
group=$!
set +m
wait "$group"
`;var D=`#!/bin/bash
# Any job that names a runner's label can claim it. This runs before a job's first step, and lets
# through only the run that the machine was launched for.
here=$(dirname "\${BASH_SOURCE[0]}")
expected=$(cat "$here/expected-run")
actual=\${GITHUB_RUN_ID:-}/\${GITHUB_RUN_ATTEMPT:-}
if [[ $actual == "$expected" ]]; then exit 0; fi

echo "This runner is for run $expected, not $actual. It is shutting down." >&2
# Failing is not enough: steps with \`if: always()\` would still run. Once the runner is dead, the
# boot script powers the machine off.
kill -KILL -- "-$(cat "$here/process-group")" || true
sleep infinity
`;function B(t,r,e,s){let o={expected_run:`${t.runId}/${t.runAttempt}`,expires:`${Math.floor(e.getTime()/1e3)}`,power_off:`${s}`,credentials:r,hook:D},i=Object.entries(o).map(([n,a])=>`${n}=${O(a)}`);return G.replace(`
`,()=>`
${i.join(`
`)}
`)}var te=11;async function re(t){let{needs:r,settings:e}=t,s=R.filter(n=>r[n]);for(let n of s){let{maxRunners:a}=x(n,e);if((r[n]??0)>a&&b(e,[n]))throw new y(`lacuna.yml: runners.${n}.maxRunners: ${r[n]} runners are asked for, but the most is ${a}. Ask for fewer, or raise it.`)}let o=Object.fromEntries(s.map(n=>[n,C(n,t,e)]));if(!b(e,s))return{labels:o,launched:[]};await _(t);let i=new h(t.github,t.repository);try{let n=[];for(let a of s)n.push(...await ne(a,i,t));return await se(n,i,t),{labels:o,launched:n.map(({name:a})=>a)}}catch(n){throw await _(t).catch(a=>{throw new Error(`${d(n)}
Cleaning up failed too. ${d(a)}`)}),n}}async function ne(t,r,e){let{settings:s,repository:o,runId:i,runAttempt:n}=e,a={repository:o,runId:i,runAttempt:n},u=x(t,s),f=await w(u).machines?.(u,o);if(!f||!("lifetime"in u))return[];let m=C(t,a,s),c=[];for(let p=1;p<=(e.needs[t]??0);p++){let l=M(a,t,p),v=await r.register(l,m,u.group),A=new Date(Date.now()+u.lifetime*1e3),J=B(a,v,A,f.powersOff),W=await f.launch({name:l,script:J,expires:A}).catch(K=>{let X=d(K).replace(/[\w+/=]{16,}/g,P=>v.includes(P)?"***":P);throw new Error(`Cannot launch ${l}. ${X}`)});e.progress?.(`${l}: ${W}`),c.push({name:l,className:t,at:f,startTime:u.startTime,since:Date.now(),misses:0})}return c}async function se(t,r,e){for(let s=.25;;s*=2){let o=(await r.list()).filter(({status:a})=>a==="online"),i=t.filter(({name:a})=>!o.some(u=>u.name===a));if(i.length===0)return;await oe(i);let n=i.flatMap(ie);if(n.length>0)throw new Error(n.join(`
`));await ee(Math.min(s,e.pollSeconds??10)*1e3)}}async function oe(t){for(let r of new Set(t.map(e=>e.at))){let e=await r.list().catch(()=>null);if(e)for(let s of t.filter(o=>o.at===r))s.misses=e.some(({name:o})=>o===s.name)?0:s.misses+1}}function ie({name:t,className:r,startTime:e,since:s,misses:o}){let i="Check that the image has the runner and that the machine can reach GitHub";return o>=te?[`${t} ended before its runner came online. ${i}.`]:Date.now()-s<e*1e3?[]:[`${t} did not come online within ${e} s. ${i}, or raise runners.${r}.startTime in lacuna.yml.`]}export{z as a,x as b,C as c,b as d,I as e,_ as f,V as g,re as h};
