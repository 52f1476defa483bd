//! All that the command writes: lines for a terminal, and files.

use std::fmt::{Display, Write as _};
use std::fs;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use runaway_words::tr;

use crate::Failure;

/// Lines quote students' programs and files' names, which must not be able to move the cursor or
/// start a line of their own. JSON reads these escapes as what they stand for.
fn harmless(line: &str) -> String {
    let mut shown = String::with_capacity(line.len());
    for letter in line.chars() {
        let breaks_or_reverses =
            matches!(letter, '\u{2028}' | '\u{2029}' | '\u{202d}' | '\u{202e}');
        if letter.is_control() && letter != '\t' || breaks_or_reverses {
            _ = write!(shown, "\\u{:04x}", u32::from(letter));
        } else {
            shown.push(letter);
        }
    }
    shown
}

fn write_lines(out: impl Write, lines: impl IntoIterator<Item = impl Display>) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    for line in lines {
        writeln!(out, "{}", harmless(&line.to_string()))?;
    }
    out.flush()
}

/// To standard output.
pub fn print_lines(lines: impl IntoIterator<Item = impl Display>) -> Result<(), Failure> {
    printed(write_lines(io::stdout().lock(), lines))
}

/// A reader that has gone away, as `head` does, is not a fault. A full disk is.
pub fn printed(result: io::Result<()>) -> Result<(), Failure> {
    match result {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(unwritable(&tr!("cli-standard-output"), &error))
        }
        _ => Ok(()),
    }
}

/// To standard error. If that fails, there is nowhere left to say so.
pub fn complain(line: impl Display) {
    _ = write_lines(io::stderr().lock(), [line]);
}

fn unwritable(file: &str, error: &io::Error) -> Failure {
    complain(tr!("cli-unwritable", file = file, reason = error.to_string()));
    Failure::Fault
}

/// A file that is there already is either replaced whole, or left as it was.
pub fn write_file(path: &Path, content: &[u8]) -> Result<(), Failure> {
    replace(path, content).map_err(|error| unwritable(&path.display().to_string(), &error))
}

fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if let Some(old) = &old {
        // Renaming would get round a file's being read-only, and would replace a pipe or a device.
        let mut file = fs::File::options().write(true).open(path)?;
        if !old.is_file() {
            return file.write_all(content);
        }
    }
    // A link is left as one.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut beside = tempfile::Builder::new()
        .make_in(path.parent().unwrap_or(&path), |new| fs::File::create_new(new))?;
    beside.as_file_mut().write_all(content)?;
    if let Some(old) = old {
        // Some drives have no permissions.
        _ = beside.as_file().set_permissions(old.permissions());
    }
    beside.as_file().sync_all()?;
    beside.persist(&path).map(drop).map_err(|failure| failure.error)
}
