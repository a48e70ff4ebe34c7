name: warpmark
description: Fail a pull request that makes a benchmark slower, and say which one in a comment.

inputs:
  fail-above:
    description: The budget in percent, in place of the policy's. With neither, it is 5.
    default: ""
  policy:
    description: A policy file, in place of warpmark.policy at the repository's root.
    default: ""
  working-directory:
    description: The folder in which to start warpmark.
    default: .
  base:
    description: The branch that the change is to be merged into.
    default: ${{ github.base_ref || github.event.repository.default_branch }}
  name:
    description: Tells apart the comments and uploads of several gates, as in a matrix.
    default: warpmark
  token:
    description: Writes the comment. If it is empty, there is no comment.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GATE_BASE: ${{ inputs.base }}
        GATE_FAIL_ABOVE: ${{ inputs.fail-above }}
        GATE_POLICY: ${{ inputs.policy }}
        GATE_NAME: ${{ inputs.name }}
        GATE_PULL_REQUEST: ${{ github.event.pull_request.number }}
        GATE_REPORT: ${{ runner.temp }}/${{ inputs.name }}-report
        GATE_TOKEN: ${{ inputs.token }}
      run: '"$GITHUB_ACTION_PATH/gate"'
    - uses: actions/upload-artifact@v4
      if: ${{ !cancelled() }}
      with:
        name: ${{ inputs.name }}
        path: ${{ runner.temp }}/${{ inputs.name }}-report
        if-no-files-found: ignore
        overwrite: true
