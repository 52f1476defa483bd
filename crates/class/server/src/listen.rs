//! Takes connections, with or without TLS, and lets go of them at the end.

use std::error::Error;
use std::io;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ConnectInfo;
use axum::routing::get;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpSocket};
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::pki_types::pem::PemObject as _;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::{ServerConfig, crypto};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::{Offer, routes, site};

/// For a handshake, for a request's headers, and between requests.
const PATIENCE: Duration = Duration::from_secs(20);
/// For what is under way when the server is told to stop.
const GRACE: Duration = Duration::from_secs(5);
/// Every page comes back at once after a restart.
const BACKLOG: u32 = 4096;

pub struct Tls(TlsAcceptor);

impl Tls {
    /// Both are PEM files.
    pub fn read(certificates: &Path, key: &Path) -> Result<Self, Box<dyn Error>> {
        let chain = CertificateDer::pem_file_iter(certificates)?.collect::<Result<_, _>>()?;
        #[expect(deprecated, reason = "the post-quantum provider is a large C library to build")]
        let provider = crypto::ring::default_provider();
        let config = ServerConfig::builder_with_provider(provider.into())
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_single_cert(chain, PrivateKeyDer::from_pem_file(key)?)?;
        Ok(Self(Arc::new(config).into()))
    }
}

pub struct Server {
    listener: TcpListener,
    tls: Option<Tls>,
}

impl Server {
    /// With port 0, any that is free. Call it inside a Tokio runtime.
    pub fn listen(address: SocketAddr, tls: Option<Tls>) -> io::Result<Self> {
        // Each student is a socket, and the usual limit is about a thousand.
        _ = rlimit::increase_nofile_limit(u64::MAX);
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Windows this would let it take a port that is in use.
        socket.set_reuseaddr(!cfg!(windows))?;
        socket.bind(address)?;
        Ok(Self { listener: socket.listen(BACKLOG)?, tls })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Answers until `stop`, and then finishes what is under way.
    pub async fn run(self, Offer { site, school }: Offer, stop: impl Future<Output = ()>) {
        let files = Router::new().fallback(get(site::serve)).with_state(Arc::new(site));
        let (router, stopping, tasks) = match school {
            Some(school) => {
                school.start();
                let (stopping, tasks) = (school.stopping.clone(), school.tasks.clone());
                (files.merge(routes::routes(school)), stopping, tasks)
            }
            None => {
                let router = files.route("/health", get(async || "ok\n"));
                (router, CancellationToken::new(), TaskTracker::new())
            }
        };
        tokio::select! {
            () = self.accept(&router, &stopping, &tasks) => {}
            () = stop => {}
        }
        drop(self);
        stopping.cancel();
        tasks.close();
        _ = timeout(GRACE, tasks.wait()).await;
    }

    async fn accept(&self, router: &Router, stopping: &CancellationToken, tasks: &TaskTracker) {
        loop {
            let Ok((stream, peer)) = self.listener.accept().await else {
                // As when there are no sockets left. Trying again at once would take a whole core.
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            _ = stream.set_nodelay(true);
            let router = router.clone();
            let stopping = stopping.clone();
            let tls = self.tls.as_ref().map(|tls| tls.0.clone());
            tasks.spawn(async move {
                let Some(tls) = tls else { return converse(stream, peer, router, stopping).await };
                if let Ok(Ok(stream)) = timeout(PATIENCE, tls.accept(stream)).await {
                    converse(stream, peer, router, stopping).await;
                }
            });
        }
    }
}

async fn converse(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    peer: SocketAddr,
    router: Router,
    stopping: CancellationToken,
) {
    let service = tower_layer::Layer::layer(&Extension(ConnectInfo(peer)), router);
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(service))
        .with_upgrades();
    let mut connection = Box::pin(connection);
    // A browser that hangs up part way through is no fault of ours.
    if stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        _ = connection.await;
    }
}

/// Ctrl+C, or what a service manager sends. They are caught from when this is called.
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let (mut first, mut second) = {
        use tokio::signal::unix::{SignalKind, signal};
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
    };
    #[cfg(windows)]
    let (mut first, mut second) =
        (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = first.recv() => {}
            _ = second.recv() => {}
        }
    })
}
