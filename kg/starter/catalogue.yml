# Checks the records of each pull request, and publishes the default branch to GitHub Pages.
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
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install benchkg
        run: pip install "${BENCHKG_SOURCE:?Set the repository variable BENCHKG_SOURCE to where pip finds benchkg}"
      - name: Validate the records
        run: kg validate --format github
      - name: Build the site
        if: github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch
        id: site
        run: kg build && kg site -o site
      - uses: actions/upload-pages-artifact@v3
        if: steps.site.outcome == 'success'
        with:
          path: site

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
        uses: actions/deploy-pages@v4
