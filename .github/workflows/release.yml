# Builds the files of a release and attaches them to a draft, which a person then publishes.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-24.04
    outputs:
      version: ${{ steps.version.outputs.version }}
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Hold the version against the tag
        id: version
        run: |
          version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)
          if [[ $GITHUB_REF_TYPE == tag && $GITHUB_REF_NAME != "v$version" ]]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but Cargo.toml states $version"
            exit 1
          fi
          if tagged=$(git rev-parse -q --verify "refs/tags/v$version^{commit}") &&
            [[ $tagged != "$(git rev-parse HEAD)" ]]; then
            echo "::error::The tag v$version is on another commit"
            exit 1
          fi
          echo "version=$version" >> "$GITHUB_OUTPUT"

  binary:
    name: ${{ matrix.target }}
    needs: version
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, manylinux: "2_28" }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, manylinux: "2_28" }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    env:
      VERSION: ${{ needs.version.outputs.version }}
      TARGET: ${{ matrix.target }}
      # So that puz.exe needs no Visual C++ runtime beside it.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - name: Keep the line ends of the pages and examples that the binary embeds
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Gather the licences of the crates, which hold those of CaDiCaL and the fonts
        run: |
          crates=$(mktemp -d)
          cargo vendor --locked --quiet "$crates" > /dev/null
          (cd "$crates" && find . -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' \) -exec tail -n +1 {} +) \
            > LICENSE-DEPENDENCIES
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: stable
          target: ${{ matrix.target }}
          manylinux: ${{ matrix.manylinux || 'auto' }}
          args: --release --out wheels
      - name: Install the wheel, and run the examples
        run: |
          python -m pip install --no-index wheels/*.whl
          scratch=$(mktemp -d)
          cp -R examples "$scratch"
          cd "$scratch"
          test "$(puz --version)" = "puz $VERSION"
          puz test examples
      - name: Make an archive of the wheel's binary
        run: |
          name=puz-$VERSION-$TARGET
          mkdir dist "$name"
          cp wheels/*.whl dist
          python -m zipfile --extract wheels/*.whl wheel
          cp wheel/*.data/scripts/puz* LICENSE* "$name"
          chmod +x "$name"/puz*
          test "$("$name/puz" --version)" = "puz $VERSION"
          if [[ $RUNNER_OS == Windows ]]; then
            python -m zipfile --create "dist/$name.zip" "$name"
          else
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: stable
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v6
        with:
          name: sdist
          path: dist
          if-no-files-found: error

  extension:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: .ci/editors
      - uses: actions/upload-artifact@v6
        with:
          name: extension
          path: editors/vscode/*.vsix
          if-no-files-found: error

  draft:
    needs: [version, binary, sdist, extension]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: List the checksums
        run: |
          (cd dist && sha256sum -- *) > SHA256SUMS
      - name: Make the draft
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
          VERSION: ${{ needs.version.outputs.version }}
        run: |
          gh release create "v$VERSION" dist/* SHA256SUMS \
            --draft --target "$GITHUB_SHA" --title "puz $VERSION" --generate-notes
