name: Wavecrest
description: Checks audio against limits, or compares two versions of it, and writes the job's summary.
branding: { icon: activity, color: blue }

inputs:
  command:
    description: "`check` or `diff`. `install` only puts `wavecrest` on the PATH."
    default: check
  arguments:
    description: The command's files, folders and flags. Quotes group words; nothing is expanded.
    default: .
  archive:
    description: The path or URL of an archive, in place of the release of this action's version.
    default: ""

outputs:
  status:
    description: "The command's exit status: 0 passed or same, 1 failed or different, 2 misused, 3 unreadable."
    value: ${{ steps.wavecrest.outputs.status }}
  report:
    description: A folder with the report as Markdown, and its pictures.
    value: ${{ steps.wavecrest.outputs.report }}

runs:
  using: composite
  steps:
    - id: wavecrest
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action"'
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_ARCHIVE: ${{ inputs.archive }}
        # With `uses: ./`, the action is in the workflow's own repository.
        ACTION_REPOSITORY: ${{ github.action_repository || github.repository }}
