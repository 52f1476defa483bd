//! The built-in models are inside the binary, so a new or changed one must rebuild it.

fn main() {
    println!("cargo::rerun-if-changed=../../assets/models");
}
