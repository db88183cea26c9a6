# Evaluates a pull request, backfills a suite, or gates every task again. All code here comes from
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
    evaluate-${{ github.event.workflow_run.head_repository.id || inputs.target }}-${{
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
      work: ${{ steps.plan.outputs.work }}
      approval: ${{ steps.plan.outputs.approval }}
      matrix: ${{ steps.plan.outputs.matrix }}
      watch: ${{ steps.plan.outputs.watch }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: { sparse-checkout: dist, persist-credentials: false }
      - uses: ./
        id: plan
        with:
          command: plan
          target: ${{ inputs.target }}
          pull-request: ${{ inputs.pull-request }}
          sha: ${{ inputs.sha }}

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
          app-id: ${{ vars.LACUNA_APP_ID }}
          app-key: ${{ secrets.LACUNA_APP_KEY }}
          aws-role: ${{ vars.LACUNA_AWS_ROLE }}

  run:
    # By this name, the report finds the shards whose machines were lost.
    name: run (${{ matrix.shard }})
    needs: [plan, provision]
    if: ${{ !cancelled() && needs.provision.result == 'success' }}
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.matrix) }}
    # A machine from an earlier attempt is gone. A hosted runner says so, instead of a day's queue.
    runs-on: ${{ (matrix.attempt == 0 || matrix.attempt == github.run_attempt) && matrix.labels || 'ubuntu-latest' }}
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
          shard: ${{ matrix.shard }}
        # One line for each provider's keyEnv in lacuna.yml.
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}

  # A shard whose labels no runner has would wait in the queue for a day, and nothing would say why.
  watch:
    name: watch
    needs: [plan, provision]
    if: ${{ !cancelled() && needs.provision.result == 'success' && needs.plan.outputs.watch == 'true' }}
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
          app-id: ${{ vars.LACUNA_APP_ID }}
          app-key: ${{ secrets.LACUNA_APP_KEY }}
          aws-role: ${{ vars.LACUNA_AWS_ROLE }}
