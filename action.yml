name: Lacuna
description: Evaluates the research agents and gates the tasks that a pull request changes.
branding: { icon: code, color: purple }

inputs:
  command:
    description: >-
      evaluate does the whole job in one step. The stages are validate, plan, provision, run, watch,
      report, teardown, reap, publish and site, and for discovery prepare, discover and propose.
    default: evaluate
  github-token:
    description: The workflow's own token.
    default: ${{ github.token }}
  suite:
    description: A suite in lacuna.yml. The default is the current one.
  agents:
    description: Outside a pull request, the names of the agents to evaluate.
  target:
    description: >-
      pull-request, backfill or gate; for discovery, ideas or experiments. The default follows from
      the event.
  pull-request:
    description: For plan, when started by hand, the pull request's number.
  sha:
    description: With pull-request, the full commit that is meant.
  shard:
    description: For run, an entry of the plan's matrix.
  sandbox:
    description: docker or bubblewrap. The default is the first that works.
  app-id:
    description: For runners on demand, a GitHub App that may administer the repository.
  app-key:
    description: That App's private key.
  runner-token:
    description: A token to use in place of the App.
  aws-role:
    description: For EC2 runners, the ARN of a role that trusts this job's OIDC token.

outputs:
  pass-at-1:
    description: From 0 to 1. Empty unless there is one agent and no attempt is missing.
    value: ${{ steps.lacuna.outputs.pass-at-1 }}
  scores:
    description: Each agent's Pass@k, as JSON.
    value: ${{ steps.lacuna.outputs.scores }}
  complete:
    description: Whether every attempt has a grade.
    value: ${{ steps.lacuna.outputs.complete }}
  accepted:
    description: Whether every gated task is fit to merge. Empty if none was gated.
    value: ${{ steps.lacuna.outputs.accepted }}
  cost-usd:
    description: What the attempts' model calls cost.
    value: ${{ steps.lacuna.outputs.cost-usd }}
  max-cost-usd:
    description: The most that the plan's model calls can cost.
    value: ${{ steps.lacuna.outputs.max-cost-usd }}
  comment-url:
    description: The address of the comment with the scores.
    value: ${{ steps.lacuna.outputs.comment-url }}
  results:
    description: The results folder that was uploaded.
    value: ${{ steps.pack.outputs.path }}
  work:
    description: From plan, whether anything is left to run.
    value: ${{ steps.lacuna.outputs.work }}
  approval:
    description: From plan, whether a person must approve the run.
    value: ${{ steps.lacuna.outputs.approval }}
  matrix:
    description: From plan, the shards and their runners.
    value: ${{ steps.lacuna.outputs.matrix }}
  watch:
    description: From plan, whether any shard asks for runners that may not exist.
    value: ${{ steps.lacuna.outputs.watch }}
  published:
    description: From publish, how many attempts were added to the results branch.
    value: ${{ steps.lacuna.outputs.published }}
  site:
    description: From site, the folder that holds the leaderboard.
    value: ${{ steps.lacuna.outputs.site }}
  pull-request-url:
    description: From propose, the pull request with the ideas or the reports.
    value: ${{ steps.lacuna.outputs.pull-request-url }}

runs:
  using: composite
  steps:
    - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
      with:
        node-version: 24
        package-manager-cache: false

    - id: lacuna
      name: Run Lacuna
      shell: bash
      # With exec, a cancellation's signal reaches Node and not only the shell.
      run: exec node "$GITHUB_ACTION_PATH/dist/action.js"
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_GITHUB_TOKEN: ${{ inputs.github-token }}
        INPUT_SUITE: ${{ inputs.suite }}
        INPUT_AGENTS: ${{ inputs.agents }}
        INPUT_TARGET: ${{ inputs.target }}
        INPUT_PULL_REQUEST: ${{ inputs.pull-request }}
        INPUT_SHA: ${{ inputs.sha }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_SANDBOX: ${{ inputs.sandbox }}
        INPUT_APP_ID: ${{ inputs.app-id }}
        INPUT_APP_KEY: ${{ inputs.app-key }}
        INPUT_RUNNER_TOKEN: ${{ inputs.runner-token }}
        INPUT_AWS_ROLE: ${{ inputs.aws-role }}

    # A step of its own, so that finished attempts survive a cancellation or a time-out.
    - id: pack
      name: Copy what may be published
      if: always() && steps.lacuna.outputs.part != ''
      shell: bash
      run: node "$GITHUB_ACTION_PATH/dist/action.js" pack "$FOLDER" "$PART"
      env:
        FOLDER: ${{ steps.lacuna.outputs.folder }}
        PART: ${{ steps.lacuna.outputs.part }}

    - if: always() && steps.pack.outputs.name != ''
      uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
      with:
        name: ${{ steps.pack.outputs.name }}
        path: ${{ steps.pack.outputs.path }}
        overwrite: true
        if-no-files-found: error
