import{createRequire as __r}from"node:module";const require=__r(import.meta.url);
import{a as w}from"./chunk-WK3IVEKK.js";import{b as m}from"./chunk-6D4FY3HF.js";import{a as i}from"./chunk-WTLG7KZZ.js";import{b as h}from"./chunk-HDZG5TS3.js";import"./chunk-VNY5W6JJ.js";import"./chunk-F3P2TLLD.js";import"./chunk-24WVLVZV.js";import{a as p}from"./chunk-VTR57BO7.js";import"./chunk-MHFMQTI2.js";import"./chunk-RHOW2YES.js";import{a as u}from"./chunk-SPWB5ZOD.js";import"./chunk-OX2GNAQO.js";import{join as D,resolve as z}from"node:path";import{existsSync as y,mkdirSync as I,readFileSync as R,realpathSync as L,writeFileSync as C}from"node:fs";import{dirname as U,join as l}from"node:path";var f=`# Proposes research ideas as a pull request. When that is merged, it runs their experiments and
# proposes the reports as another. All code and settings here come from the default branch.
name: discover

on:
  push:
    branches: [main]
    paths: ["discovery/ideas/**"]
  workflow_dispatch:
    inputs:
      target:
        description: What to run
        type: choice
        options: [ideas, experiments]

permissions: {}

# One at a time, since each run starts from the last one's work and spending.
concurrency:
  group: discover

jobs:
  prepare:
    name: prepare
    runs-on: ubuntu-latest
    timeout-minutes: 75
    environment: runners
    permissions:
      contents: read
      id-token: write # The cloud's sign-in
    outputs:
      work: \${{ steps.prepare.outputs.work }}
      matrix: \${{ steps.prepare.outputs.matrix }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: { sparse-checkout: "dist\\ncodeblocks", persist-credentials: false }
      - uses: ./
        id: prepare
        with:
          command: prepare
          target: \${{ inputs.target }}
          app-id: \${{ vars.LACUNA_APP_ID }}
          app-key: \${{ secrets.LACUNA_APP_KEY }}
          aws-role: \${{ vars.LACUNA_AWS_ROLE }}

  discover:
    name: discover
    needs: prepare
    if: needs.prepare.outputs.work == 'true'
    strategy:
      matrix: \${{ fromJSON(needs.prepare.outputs.matrix) }}
    # A machine from an earlier attempt is gone. A hosted runner says so, instead of a day's queue.
    runs-on: \${{ (matrix.attempt == 0 || matrix.attempt == github.run_attempt) && matrix.labels || 'ubuntu-latest' }}
    timeout-minutes: 350
    environment: llm
    permissions:
      actions: read # The last run's work
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: { sparse-checkout: "dist\\ncodeblocks", persist-credentials: false }
      - uses: ./
        with:
          command: discover
          target: \${{ inputs.target }}
          shard: \${{ matrix.shard }}
        # One line for each provider's keyEnv in lacuna.yml.
        env:
          OPENAI_API_KEY: \${{ secrets.OPENAI_API_KEY }}
          ANTHROPIC_API_KEY: \${{ secrets.ANTHROPIC_API_KEY }}

  # Also after a failure or a time-out, since what was finished has been paid for.
  propose:
    name: propose
    needs: [prepare, discover]
    if: always() && needs.prepare.outputs.work == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      actions: read # The work
      contents: write # The pull request's branch
      pull-requests: write # The pull request
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: { sparse-checkout: "dist\\ncodeblocks", persist-credentials: false }
      - uses: ./
        with:
          command: propose

  release:
    name: release
    needs: [prepare, discover]
    if: always() && needs.prepare.outputs.work != 'false'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    environment: runners
    permissions:
      contents: read
      id-token: write # The cloud's sign-in
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: { sparse-checkout: "dist\\ncodeblocks", persist-credentials: false }
      - uses: ./
        with:
          command: teardown
          app-id: \${{ vars.LACUNA_APP_ID }}
          app-key: \${{ secrets.LACUNA_APP_KEY }}
          aws-role: \${{ vars.LACUNA_AWS_ROLE }}
`;var b=`# Evaluates a pull request, backfills a suite, or gates every task again. All code here comes from
# the default branch. A pull request is read as data, at the one commit that was approved.
name: evaluate

on: # zizmor: ignore[dangerous-triggers] Nothing of the triggering run is used but its commit's id.
  workflow_run:
    workflows: [validate]
    types: [completed]
  schedule:
    - cron: "23 3 * * 1"
  workflow_dispatch:
    inputs:
      target:
        description: What to run
        type: choice
        options: [pull-request, backfill, gate]
      pull-request:
        description: For a pull request, its number
      sha:
        description: For a pull request, the full 40-digit commit

permissions: {}

# Never cancel-in-progress: a run that is cancelled while it provisions leaks machines.
concurrency:
  group: >-
    evaluate-\${{ github.event.workflow_run.head_repository.id || inputs.target }}-\${{
    github.event.workflow_run.head_branch || inputs.pull-request }}

jobs:
  plan:
    name: plan
    runs-on: ubuntu-latest
    timeout-minutes: 75
    permissions:
      actions: read # Earlier runs' results
      checks: write # Annotations
      contents: read
      pull-requests: write # The plan and its cost
      statuses: write # On the pinned commit
    outputs:
      work: \${{ steps.plan.outputs.work }}
      approval: \${{ steps.plan.outputs.approval }}
      matrix: \${{ steps.plan.outputs.matrix }}
      watch: \${{ steps.plan.outputs.watch }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: { sparse-checkout: dist, persist-credentials: false }
      - uses: ./
        id: plan
        with:
          command: plan
          target: \${{ inputs.target }}
          pull-request: \${{ inputs.pull-request }}
          sha: \${{ inputs.sha }}

  approve:
    name: approve
    needs: plan
    if: needs.plan.outputs.work == 'true' && needs.plan.outputs.approval == 'true'
    runs-on: ubuntu-latest
    environment: approval
    steps:
      - run: echo Approved

  provision:
    name: provision
    needs: [plan, approve]
    if: >-
      !cancelled() && needs.plan.result == 'success' && needs.plan.outputs.work == 'true' &&
      (needs.approve.result == 'success' || needs.plan.outputs.approval == 'false')
    runs-on: ubuntu-latest
    timeout-minutes: 75
    environment: runners
    permissions:
      actions: read # The plan
      contents: read
      id-token: write # The cloud's sign-in
      pull-requests: read # Whether the head has moved
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: { sparse-checkout: dist, persist-credentials: false }
      - uses: ./
        with:
          command: provision
          app-id: \${{ vars.LACUNA_APP_ID }}
          app-key: \${{ secrets.LACUNA_APP_KEY }}
          aws-role: \${{ vars.LACUNA_AWS_ROLE }}

  run:
    # By this name, the report finds the shards whose machines were lost.
    name: run (\${{ matrix.shard }})
    needs: [plan, provision]
    if: \${{ !cancelled() && needs.provision.result == 'success' }}
    strategy:
      fail-fast: false
      matrix: \${{ fromJSON(needs.plan.outputs.matrix) }}
    # A machine from an earlier attempt is gone. A hosted runner says so, instead of a day's queue.
    runs-on: \${{ (matrix.attempt == 0 || matrix.attempt == github.run_attempt) && matrix.labels || 'ubuntu-latest' }}
    timeout-minutes: 350
    environment: llm
    permissions:
      actions: read # The plan
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: { sparse-checkout: dist, persist-credentials: false }
      - uses: ./
        with:
          command: run
          shard: \${{ matrix.shard }}
        # One line for each provider's keyEnv in lacuna.yml.
        env:
          OPENAI_API_KEY: \${{ secrets.OPENAI_API_KEY }}
          ANTHROPIC_API_KEY: \${{ secrets.ANTHROPIC_API_KEY }}

  # A shard whose labels no runner has would wait in the queue for a day, and nothing would say why.
  watch:
    name: watch
    needs: [plan, provision]
    if: \${{ !cancelled() && needs.provision.result == 'success' && needs.plan.outputs.watch == 'true' }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      actions: read # The queue
      contents: read
      pull-requests: write # The comments
      statuses: write # On the pinned commit
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: { sparse-checkout: dist, persist-credentials: false }
      - uses: ./
        with:
          command: watch

  report:
    name: report
    needs: [plan, run]
    if: always() && needs.plan.outputs.work == 'true' && needs.plan.outputs.approval == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 75
    permissions:
      actions: read # The shards' results
      checks: write # Annotations
      contents: read
      pull-requests: write # The comments
      statuses: write # On the pinned commit
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: { sparse-checkout: dist, persist-credentials: false }
      - uses: ./
        with:
          command: report

  # The gate on every task is the one run without an approval, and the one that writes an issue.
  report-rot:
    name: report-rot
    needs: [plan, run]
    if: always() && needs.plan.outputs.work == 'true' && needs.plan.outputs.approval == 'false'
    runs-on: ubuntu-latest
    timeout-minutes: 75
    permissions:
      actions: read # The shards' verdicts
      contents: read
      issues: write # The one issue on tasks that have rotted
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: { sparse-checkout: dist, persist-credentials: false }
      - uses: ./
        with:
          command: report

  teardown:
    name: teardown
    needs: [provision, run]
    if: always() && needs.provision.result != 'skipped'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    environment: runners
    permissions:
      contents: read
      id-token: write # The cloud's sign-in
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: { sparse-checkout: dist, persist-credentials: false }
      - uses: ./
        with:
          command: teardown
          app-id: \${{ vars.LACUNA_APP_ID }}
          app-key: \${{ secrets.LACUNA_APP_KEY }}
          aws-role: \${{ vars.LACUNA_AWS_ROLE }}
`;var g=`# Appends the results of a merge or a backfill to the results branch, and deploys the leaderboard.
name: publish

on: # zizmor: ignore[dangerous-triggers] Results count only if evaluate made them on the default branch.
  push:
    branches: [main]
  workflow_run:
    workflows: [evaluate]
    types: [completed]

permissions: {}

jobs:
  # In no concurrency group: a group drops all but one waiting run, and with it a merge's results.
  record:
    name: record
    if: github.event_name == 'push' || github.event.workflow_run.event == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 75
    permissions:
      actions: read # The evaluation's results
      contents: write # The results branch
      pull-requests: read # Which were merged
    outputs:
      published: \${{ steps.publish.outputs.published }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: { sparse-checkout: "dist\\ncodeblocks", persist-credentials: false }
      - uses: ./
        id: publish
        with:
          command: publish

  # A push with the workflow's token starts no workflow, so the site is deployed from here.
  deploy:
    name: deploy
    needs: record
    if: \${{ !cancelled() && needs.record.outputs.published != '' }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    concurrency: { group: pages, cancel-in-progress: false }
    environment:
      name: github-pages
      url: \${{ steps.deploy.outputs.page_url }}
    permissions:
      contents: read
      id-token: write # Proves to Pages where the site came from
      pages: write # The site
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: { sparse-checkout: "dist\\ncodeblocks", persist-credentials: false }
      - uses: ./
        id: site
        with:
          command: site
      - uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          path: \${{ steps.site.outputs.site }}
      - uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
        id: deploy
`;var v=`# Ends any machine that a run has left behind. Without runners on demand it does nothing.
name: reap

on:
  schedule:
    - cron: "41 * * * *"
  workflow_dispatch:

permissions: {}

concurrency: { group: reap, cancel-in-progress: false }

jobs:
  reap:
    name: reap
    runs-on: ubuntu-latest
    timeout-minutes: 30
    environment: runners
    permissions:
      contents: read
      id-token: write # The cloud's sign-in
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: { sparse-checkout: dist, persist-credentials: false }
      - uses: ./
        with:
          command: reap
          app-id: \${{ vars.LACUNA_APP_ID }}
          app-key: \${{ secrets.LACUNA_APP_KEY }}
          aws-role: \${{ vars.LACUNA_AWS_ROLE }}
`;var k=`# Quick checks of a pull request, with no secret and no right to write. A fork controls this file,
# so its success proves nothing: its end only starts the evaluate workflow, which checks again.
name: validate

on: pull_request

permissions: {}

concurrency:
  group: validate-\${{ github.event.pull_request.number }}

jobs:
  validate:
    name: validate
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: { sparse-checkout: "dist\\ncodeblocks", persist-credentials: false }
      - uses: ./
        with:
          command: validate
`;var A=`# The maintainers' settings. Runs read them from the default branch, never from a pull request.

ceilings:
  attemptUsd: 10 # The most that an agent may ask for one attempt
  evaluationUsd: 100 # For one pull request, over all its runs

# Agents are evaluated and ranked on the first suite. One that lists no tasks has them all.
suites:
  default:
    n: [1]
    attempts: 5

runners:
  cpu: { provider: labels, labels: [ubuntu-latest] }
`;var S={validate:k,evaluate:b,publish:g,reap:v,discover:f},K=/- uses: actions\/checkout@.*\n.*\n +- uses: \.\/\n/g,Y={"lacuna.yml":A,".gitattributes":`# Content hashes cover exact bytes, so no checkout may rewrite line endings.
/tasks/** -text
/agents/** -text
`,".gitignore":`/lacuna-results/
/lacuna-site/
/data/
__pycache__/
`};async function _(a,t){let e=await W(t.action?.trim()??await j()),r=t.branch??await H(a);if(!/^\w[\w./-]*$/.test(r))throw new u("--branch: give a branch's plain name.");let n=new Map;for(let[s,o]of Object.entries(S)){let P=o.replace(K,`- uses: ${e}
`).replace("branches: [main]",`branches: [${JSON.stringify(r)}]`);n.set(l(a,".github/workflows",`${s}.yml`),P)}let $=s=>R(s,"utf8")!==n.get(s),d=[...n.keys()].filter(s=>y(s)&&$(s));if(d.length>0&&!t.force){let s="exists, with other content. Move it away, or replace it with --force.";throw new u(d.map(o=>`${p(o)}: ${s}`))}for(let[s,o]of Object.entries(Y))y(l(a,s))||n.set(l(a,s),o);for(let[s,o]of n)I(U(s),{recursive:!0}),C(s,o);return{action:e,branch:r,files:[...n.keys()].map(p)}}async function c(a,...t){let e={reject:!1,timeout:6e4,env:{GIT_TERMINAL_PROMPT:"0"}},{failed:r,stdout:n}=await h("git",["-C",a,...t],e);return r?"":n}async function W(a){let[,t,e="HEAD"]=/^([A-Za-z0-9][\w-]*\/[\w.-]+)(?:@(\w[\w./-]*))?$/.exec(a)??[];if(!t)throw new u("--action: name the GitHub repository that holds Lacuna, as owner/repo or owner/repo@ref.");if(/^[0-9a-f]{40}$/.test(e))return a;let r=`${process.env.GITHUB_SERVER_URL??"https://github.com"}/${t}`,n=m(await c(".","ls-remote",r,e,`${e}^{}`),e);if(n)return`${t}@${n}`;throw new u(`--action: git finds no ${e} at ${r}. Check the name, or give a full commit as ${t}@sha.`)}async function j(){if(await c(i,"rev-parse","--show-toplevel")!==L(i))return"";let t=await c(i,"remote","get-url","origin"),[,e]=/github\.com[:/](.+?)(?:\.git)?\/?$/.exec(t)??[];return e?`${e}@${await c(i,"merge-base","HEAD","origin/HEAD")}`:""}async function H(a){return(await c(a,"symbolic-ref","--short","refs/remotes/origin/HEAD")).replace(/^origin\//,"")||"main"}async function we(a,t){let e=await _(z(a),t);w(t,e,()=>[...e.files.map(r=>`Wrote ${r}`),`The workflows run ${e.action}, and publish from ${e.branch}.`,`Before you push them, make the settings in ${D(i,"docs/hosting.md")}`].join(`
`))}export{we as repo};
