name: Release

on:
  release:
    types: [published]

permissions:
  contents: write

jobs:
  zip:
    runs-on: ubuntu-latest
    env:
      GH_TOKEN: ${{ github.token }}
      TAG: ${{ github.event.release.tag_name }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that the manifest has the tag's version
        run: test "$(jq -r .version custom_components/second_thought/manifest.json)" = "${TAG#v}"
      - run: scripts/release-zip
      - run: gh release upload "$TAG" dist/second_thought.zip
