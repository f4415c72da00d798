# Shows the findings and the changes of each pull request, and
# publishes the default branch to GitHub Pages.
# In the repository's settings, set the source of Pages to "GitHub Actions".
name: Catalogue

on:
  pull_request:
  push:
  workflow_dispatch:

permissions:
  contents: read

env:
  # What pip installs benchkg from, such as git+https://HOST/OWNER/benchkg@COMMIT. It is not on PyPI.
  BENCHKG_SOURCE: INSTALL_FROM

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2  # A pull request is checked out as a merge, whose first parent is its base.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install benchkg
        run: pip install "${BENCHKG_SOURCE:?Set the repository variable BENCHKG_SOURCE to where pip finds benchkg}"
      - name: Validate the records
        run: kg validate --format github
      - name: Show the changes and the findings to the reviewer
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        shell: bash
        working-directory: ${{ runner.temp }}
        run: |
          git -C "$GITHUB_WORKSPACE" worktree add --quiet --detach "$PWD/base" HEAD^1
          {
            if kg build base/records -o old --fail-on never 2> builds.log &&
              kg build "$GITHUB_WORKSPACE/records" -o new --fail-on never 2> builds.log; then
              echo "A record that has an error is left out of its build, and so shows as removed."
              echo
              kg diff old new --format markdown
            else
              echo "The changes can't be shown, because the base or this branch does not build:"
              echo
              sed 's/^/    /' builds.log
            fi
            echo
            echo "## Findings"
            echo
            # The step above has failed the job already if there is an error.
            (cd "$GITHUB_WORKSPACE" && kg validate --fail-on never 2>&1 || true) | sed 's/^/    /' | grep . || echo "None."
          } >> "$GITHUB_STEP_SUMMARY"
      - name: Build the site
        if: github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch
        id: site
        run: kg build && kg site -o site
      - uses: actions/upload-pages-artifact@v5
        if: steps.site.outcome == 'success'
        with:
          path: site
          include-hidden-files: true  # For .well-known/

  publish:
    if: github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch
    needs: check
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
