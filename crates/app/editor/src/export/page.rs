//! Fetches the player's files, and packs them with the project into one web page.

use runaway_platform::Network;
use runaway_player::standalone::Page;

use super::ExportError;

/// All are asked for at once, so that they travel together.
pub fn write(
    page: Page,
    network: &dyn Network,
) -> impl Future<Output = Result<String, ExportError>> + use<> {
    let arriving: Vec<_> = page.wanted().iter().map(|path| network.fetch(path)).collect();
    async {
        let mut fetched = Vec::new();
        for file in arriving {
            fetched.push(file.await?);
        }
        page.write(fetched).map_err(ExportError::Page)
    }
}
