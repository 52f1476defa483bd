//! NATS servers of a test's own, on loopback.

use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub struct Cluster {
    nodes: Vec<(Child, u16)>,
    _folder: TempDir,
}

/// Debian puts it where a user's PATH does not look.
fn program() -> PathBuf {
    let debian = Path::new("/usr/sbin/nats-server");
    if debian.exists() { debian.into() } else { "nats-server".into() }
}

fn free_ports(count: usize) -> Vec<u16> {
    let held: Vec<_> = (0..count).map(|_| TcpListener::bind("127.0.0.1:0").unwrap()).collect();
    held.iter().map(|listener| listener.local_addr().unwrap().port()).collect()
}

impl Cluster {
    /// One node is no cluster. Several may still be picking their leader when it returns.
    pub fn start(count: usize) -> Self {
        let folder = TempDir::new().unwrap();
        let ports = free_ports(2 * count);
        let (own, routes) = ports.split_at(count);
        let routes: Vec<_> = routes.iter().map(|port| format!("nats://127.0.0.1:{port}")).collect();
        let start = |(index, &port): (usize, &u16)| {
            let mut command = Command::new(program());
            command.args(["-js", "-a", "127.0.0.1", "-p", &port.to_string()]);
            command
                .args(["-n", &format!("node{index}"), "-sd"])
                .arg(folder.path().join(index.to_string()));
            if count > 1 {
                command.args(["--cluster_name", "test", "--cluster", &routes[index]]);
                command.args(["--routes", &routes.join(",")]);
            }
            let started = command.stderr(Stdio::null()).spawn();
            (started.expect("nats-server is installed, which `cargo xtask test` sees to"), port)
        };
        let cluster = Self { nodes: own.iter().enumerate().map(start).collect(), _folder: folder };
        let deadline = Instant::now() + Duration::from_secs(60);
        while !own.iter().all(|&port| TcpStream::connect(("127.0.0.1", port)).is_ok()) {
            assert!(Instant::now() < deadline, "nats-server never listened");
            std::thread::sleep(Duration::from_millis(20));
        }
        cluster
    }

    pub fn address(&self, node: usize) -> String {
        format!("nats://127.0.0.1:{}", self.nodes[node].1)
    }

    pub fn kill(&mut self, node: usize) {
        _ = self.nodes[node].0.kill();
        _ = self.nodes[node].0.wait();
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        (0..self.nodes.len()).for_each(|node| self.kill(node));
    }
}
