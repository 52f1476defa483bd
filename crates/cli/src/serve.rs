//! `runaway serve`.

use std::path::Path;

use include_dir::Dir;
use runaway_catalog::Server;
use runaway_words::tr;

use crate::{Failure, print_lines};

#[cfg(has_editor)]
static EDITOR: Dir<'_> = include_dir::include_dir!("$RUNAWAY_EDITOR");
#[cfg(not(has_editor))]
static EDITOR: Dir<'_> = Dir::new("", &[]);

pub fn serve(port: u16, site: Option<&Path>) -> Result<(), Failure> {
    let read = |path: &Path| match site {
        Some(site) => std::fs::read(site.join(path)).ok(),
        None => EDITOR.get_file(path).map(|file| file.contents().to_vec()),
    };
    if read(Path::new("index.html")).is_none() {
        let named = site.map(|site| tr!("cli-not-a-site", folder = site.display().to_string()));
        return Err(Failure::Usage(named.unwrap_or_else(|| tr!("cli-no-editor"))));
    }
    let server = Server::listen(port).map_err(|reason| {
        Failure::Usage(tr!("cli-cannot-listen", port = port.to_string(), reason = reason))
    })?;
    print_lines([tr!("cli-serving", address = server.address())])?;
    server.run(read);
    Ok(())
}
