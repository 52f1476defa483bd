# Tests the site, and publishes it with GitHub Pages if every test passes.
# In the repository's settings, set the source of Pages to GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - uses: actions/cache@v4
        with:
          path: ~/.cache/runaway
          key: tools-${{ hashFiles('Cargo.lock', 'tools/xtask/src/tools.rs') }}
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # `cargo xtask` installs these itself only as root. The runner has Firefox and geckodriver.
      - run: >-
          sudo apt-get update && sudo apt-get install -y --no-install-recommends
          fonts-wqy-microhei fonts-noto-color-emoji ffmpeg xvfb libgl1-mesa-dri pulseaudio
          webkit2gtk-driver
      - run: cargo xtask test
        env:
          CHROMIUM: /usr/bin/google-chrome
      - run: cargo xtask package
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/package/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
