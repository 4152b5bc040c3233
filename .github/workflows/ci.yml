name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  run:
    runs-on: ubuntu-latest
    # Ubuntu has Chromium only as a snap. This image is Debian 12 with g++.
    container: python:3.11-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      # Debian's Node.js is too old for oxlint.
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: bash .ci/run
