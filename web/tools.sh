# Sourced in this folder. Installs what the site is built with, where that is missing.

builds=${CARGO_TARGET_DIR:-$PWD/../target}
target=wasm32-unknown-unknown

fail() {
    echo "error: $1" >&2
    exit "${2:-1}"
}

# Puts packages of conda-forge on the PATH, from a folder of their own.
from_conda() {
    local folder=$builds/$1
    shift
    command -v micromamba >/dev/null || return 1
    [[ -d $folder/bin ]] || micromamba create -y -q -p "$folder" -c conda-forge "$@" || return 1
    PATH=$folder/bin:$PATH
}

has_node() {
    command -v npm >/dev/null &&
        node -e 'const [a, b] = process.versions.node.split(".").map(Number)
                 process.exit(a > 22 || (a == 22 && b >= 13) || (a == 20 && b >= 19) ? 0 : 1)'
}

has_target() {
    command -v rustc >/dev/null && [[ -d $(rustc --print target-libdir --target $target) ]]
}

install_tools() {
    has_node || from_conda node 'nodejs>=22.13' ||
        fail "the site is built with Node.js 20.19, or 22.13 and later. Install that, or micromamba"
    has_target || rustup target add $target ||
        from_conda wasm-toolchain rust=1.96 rust-std-$target ||
        fail "Rust lacks the target $target. Install rustup, or micromamba"
    [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci
}
