//! The stack of WebAssembly cannot grow, and its usual megabyte is too little for deeply nested code.

#![allow(clippy::disallowed_macros, reason = "this is how a build script talks to Cargo")]

fn main() {
    println!("cargo::rustc-link-arg-cdylib=-zstack-size={}", 16 << 20);
}
