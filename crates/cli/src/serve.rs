//! `runaway serve`.

use std::path::Path;

use runaway_catalog::Server;
use runaway_words::tr;

use crate::site::BuiltSite;
use crate::{Failure, print_lines};

pub fn serve(port: u16, site: Option<&Path>) -> Result<(), Failure> {
    let site = BuiltSite::open(site)?;
    let server = Server::listen(port).map_err(|reason| {
        Failure::Usage(tr!("cli-cannot-listen", port = port.to_string(), reason = reason))
    })?;
    print_lines([tr!("cli-serving", address = server.address())])?;
    server.run(|path| site.read(path));
    Ok(())
}
