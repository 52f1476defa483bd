//! Takes the comments and the indents out of the shaders, since the player's download has them all.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/shaders");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    for shader in fs::read_dir("src/shaders")? {
        let shader = shader?;
        let source = fs::read_to_string(shader.path())?;
        // Each line stays, so that a compiler's line numbers are still true.
        let lines = source.lines().map(|line| line.split("//").next().unwrap_or(line).trim());
        fs::write(
            out.join(shader.file_name()),
            lines.map(|it| it.to_owned() + "\n").collect::<String>(),
        )?;
    }
    Ok(())
}
