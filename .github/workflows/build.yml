name: Test and package

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22, cache: npm }
      - run: npm ci
      - name: Install the official Electron, so that the fallback is never used
        run: npx install-electron
      - name: Let Chromium's sandbox use user namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: sudo apt-get update && sudo apt-get install -y xvfb xdotool gnome-keyring libsecret-1-0
      - name: Check the guards on the official Electron
        run: npm run self-test
      - run: npm test
      - run: npm run test:package
      - if: failure()
        uses: actions/upload-artifact@v4
        with: { name: test-results, path: test-results }

  package:
    needs: test
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, targets: AppImage deb }
          - { os: macos-15, targets: dmg }
          - { os: windows-2025, targets: nsis }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22, cache: npm }
      - run: npm ci
      - run: npx install-electron
      - run: node scripts/run.mjs package ${{ matrix.targets }}
      - uses: actions/upload-artifact@v4
        with:
          name: countersign-${{ matrix.os }}
          path: release/countersign-*
          if-no-files-found: error
