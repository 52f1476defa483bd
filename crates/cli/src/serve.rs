//! `runaway serve`.

use std::io::{self, IsTerminal as _};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use runaway_class_server::store::{Nats, Sqlite};
use runaway_class_server::{
    Offer, School, Server, Settings, Site, Store, Tls, random, stop_signal,
};
use runaway_words::tr;

use crate::arguments::ServeOptions;
use crate::site::BuiltSite;
use crate::{Failure, print_lines};

fn usage(error: io::Error) -> Failure {
    Failure::Usage(error.to_string())
}

pub fn serve(options: &ServeOptions) -> Result<(), Failure> {
    let built = BuiltSite::open(options.site.as_deref())?;
    let is_online_only = options.online_only;
    let site = Site::new(move |path| {
        built.read(path).filter(|_| !is_online_only || path != Path::new("offline.js"))
    });
    tokio::runtime::Runtime::new().map_err(usage)?.block_on(async {
        let stop = stop_signal().map_err(usage)?;
        let server = listen(options)?;
        let mut notes = Vec::new();
        let school =
            if options.class { Some(open_school(options, &mut notes).await?) } else { None };

        let scheme = if options.tls_key.is_some() { "https" } else { "http" };
        let addresses = reachable_at(server.address().map_err(usage)?);
        let addresses: Vec<_> = addresses.iter().map(|own| format!("{scheme}://{own}/")).collect();
        let lines = addresses.iter().map(|address| tr!("cli-serving", address = address));
        print_lines(lines.chain(notes))?;
        addresses.into_iter().take(1).for_each(open_page);
        server.run(Offer { site, school }, stop).await;
        Ok(())
    })
}

fn listen(options: &ServeOptions) -> Result<Server, Failure> {
    let files = options.tls_certificate.as_ref().zip(options.tls_key.as_ref());
    let tls = files.map(|(certificate, key)| Tls::read(certificate, key)).transpose();
    let tls =
        tls.map_err(|error| Failure::Usage(tr!("cli-bad-tls", reason = error.to_string())))?;
    Server::listen(SocketAddr::new(options.host, options.port), tls).map_err(|error| {
        let (port, reason) = (options.port.to_string(), error.to_string());
        Failure::Usage(match error.kind() {
            io::ErrorKind::AddrNotAvailable => tr!("cli-not-an-address"),
            _ => tr!("cli-cannot-listen", port = port, reason = reason),
        })
    })
}

/// Adds what whoever runs it should know to `notes`.
async fn open_school(
    options: &ServeOptions,
    notes: &mut Vec<String>,
) -> Result<Arc<School>, Failure> {
    let most_bytes = options.store_limit.map(|megabytes| u64::from(megabytes) * 1_000_000);
    // A NATS address may have a password in it.
    let (place, store): (_, Result<Arc<dyn Store>, _>) = match &options.nats {
        Some(addresses) => {
            ("NATS".to_owned(), Nats::open(addresses, most_bytes).await.map(|it| Arc::new(it) as _))
        }
        None => {
            let folder = data_folder(options)?;
            (
                folder.display().to_string(),
                Sqlite::open(&folder, most_bytes).map(|it| Arc::new(it) as _),
            )
        }
    };
    let store = store.map_err(|error| {
        Failure::Usage(tr!("cli-bad-store", place = place, reason = error.to_string()))
    })?;
    notes.push(tr!("cli-classes-kept", place = place, days = options.keep_days.to_string()));

    let is_public = !options.host.is_loopback() || options.behind_proxy;
    let mut password = options.password.clone().filter(|own| !own.trim().is_empty());
    if password.is_none() && is_public {
        notes.push(tr!("cli-made-up-password", password = *password.insert(made_up_password())));
    } else if !is_public {
        notes.push(tr!("cli-class-only-here"));
    }
    let (keep_days, is_behind_proxy) = (options.keep_days, options.behind_proxy);
    Ok(School::new(store, Settings { password, keep_days, is_behind_proxy }))
}

/// The same one wherever the command is run from, so that next week's class is found.
fn data_folder(options: &ServeOptions) -> Result<PathBuf, Failure> {
    let folder = options.data.clone().or_else(|| Some(dirs::data_dir()?.join("runaway")));
    let folder = folder.ok_or_else(|| Failure::Usage(tr!("cli-no-data-folder")))?;
    let site = options.site.as_ref().and_then(|site| site.canonicalize().ok());
    let absolute = std::path::absolute(&folder).map_err(usage)?;
    let real = absolute.ancestors().find_map(|own| own.canonicalize().ok());
    if site.zip(real).is_some_and(|(site, real)| real.starts_with(site)) {
        return Err(Failure::Usage(tr!("cli-data-in-site")));
    }
    Ok(folder)
}

/// Twelve digits, in fours. Guesses are slowed, so that is plenty.
fn made_up_password() -> String {
    [0; 3].map(|_| format!("{:04}", random() % 10_000)).join("-")
}

/// A tutor must open the page at an address that students can reach too, since the link and the QR
/// code are made from it.
fn reachable_at(address: SocketAddr) -> Vec<SocketAddr> {
    if !address.ip().is_unspecified() {
        return vec![address];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let shared = interfaces.iter().filter(|own| !own.is_loopback() && !own.is_link_local());
    let hosts = shared.map(if_addrs::Interface::ip).filter(IpAddr::is_ipv4);
    hosts
        .chain([Ipv4Addr::LOCALHOST.into()])
        .map(|host| SocketAddr::new(host, address.port()))
        .collect()
}

/// If someone is at the terminal.
fn open_page(address: String) {
    if !io::stdout().is_terminal() {
        return;
    }
    let opener = if cfg!(windows) {
        "explorer"
    } else if cfg!(target_os = "macos") {
        "open"
    } else {
        "xdg-open"
    };
    std::thread::spawn(move || std::process::Command::new(opener).arg(address).output());
}
