//! The server's process.

use std::io::{BufRead as _, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use runaway_platform::fake::root;

pub struct Server {
    process: Child,
    /// As `127.0.0.1:PORT`.
    pub address: String,
    /// What it printed after its address.
    pub notes: Vec<String>,
}

impl Server {
    pub fn on(folder: &Path, flags: &[&str]) -> Self {
        Self::start(&[&["--data", folder.to_str().unwrap()], flags].concat())
    }

    /// It is started again until it stays up, since a NATS cluster takes a while to have a leader.
    pub fn start(flags: &[&str]) -> Self {
        let deadline = Instant::now() + Duration::from_secs(60);
        loop {
            let mut command = Command::new(env!("CARGO_BIN_EXE_runaway"));
            command
                .args(["serve", "--class", "--port", "0", "--site"])
                .arg(root().join("crates/cli/tests/class/site"));
            command.args(flags).env_remove("RUNAWAY_PASSWORD");
            let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
            let lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
            if let [first, notes @ ..] = &lines.take(3).collect::<Vec<_>>()[..] {
                let address = first.split('/').nth(2).unwrap().to_owned();
                return Self { process, address, notes: notes.to_vec() };
            }
            process.wait().unwrap();
            assert!(Instant::now() < deadline, "it never started");
            std::thread::sleep(Duration::from_millis(500));
        }
    }

    /// As a service manager would. Returns whether it ended well.
    #[cfg(unix)]
    pub fn stop(mut self) -> bool {
        let script = format!("kill -TERM {}", self.process.id());
        Command::new("sh").args(["-c", &script]).status().unwrap();
        self.process.wait().unwrap().success()
    }
}

/// It is killed, with no chance to finish anything.
impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
