//! The built-in models and lessons are inside the binary, and so is the site that `RUNAWAY_EDITOR`
//! names, if it is set.

fn main() {
    println!("cargo::rerun-if-changed=../../assets/models");
    println!("cargo::rerun-if-changed=../../assets/lessons");
    println!("cargo::rerun-if-env-changed=RUNAWAY_EDITOR");
    println!("cargo::rustc-check-cfg=cfg(has_editor)");
    if let Ok(site) = std::env::var("RUNAWAY_EDITOR") {
        println!("cargo::rerun-if-changed={site}");
        println!("cargo::rustc-cfg=has_editor");
    }
}
