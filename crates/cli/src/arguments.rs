use std::net::IpAddr;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use runaway_program::limits;
use runaway_program::table::Choice;
use runaway_runtime::{Key, Place, Time};
use runaway_words::tr;

#[derive(Parser)]
#[command(name = "runaway", version, about = tr!("cli-about"))]
pub struct Arguments {
    #[command(subcommand)]
    pub task: Task,
    #[arg(long, global = true, value_name = "DIR", help = tr!("cli-models"))]
    pub models: Vec<PathBuf>,
}

#[derive(Subcommand)]
pub enum Task {
    #[command(about = tr!("cli-run"))]
    Run(RunOptions),
    #[command(about = tr!("cli-check"))]
    Check {
        #[arg(required = true, value_name = "FILE", help = tr!("cli-check-file"))]
        files: Vec<PathBuf>,
        #[arg(long, help = tr!("cli-lesson"))]
        lesson: Option<PathBuf>,
    },
    #[command(about = tr!("cli-convert"))]
    Convert {
        #[arg(value_name = "IN", help = tr!("cli-convert-file"))]
        input: PathBuf,
        #[arg(short, long, value_name = "OUT", help = tr!("cli-output"))]
        output: PathBuf,
    },
    #[command(about = tr!("cli-export"))]
    Export(ExportOptions),
    #[command(subcommand, about = tr!("cli-model"))]
    Model(ModelTask),
    #[command(about = tr!("cli-serve"))]
    Serve(ServeOptions),
}

#[derive(Args)]
pub struct ServeOptions {
    #[arg(long, value_name = "N", default_value = "8090", hide_default_value = true)]
    #[arg(help = tr!("cli-port"))]
    pub port: u16,
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", hide_default_value = true)]
    #[arg(help = tr!("cli-host"), value_parser = host)]
    pub host: IpAddr,
    #[arg(long, value_name = "DIR", help = tr!("cli-serve-site"))]
    pub site: Option<PathBuf>,
    #[arg(long, help = tr!("cli-online-only"))]
    pub online_only: bool,
    #[arg(long, value_name = "FILE", requires = "tls_key", help = tr!("cli-tls-certificate"))]
    pub tls_certificate: Option<PathBuf>,
    #[arg(long, value_name = "FILE", requires = "tls_certificate", help = tr!("cli-tls-key"))]
    pub tls_key: Option<PathBuf>,

    #[arg(long, help = tr!("cli-class"))]
    pub class: bool,
    #[arg(long, value_name = "DIR", requires = "class", help = tr!("cli-data"))]
    pub data: Option<PathBuf>,
    #[arg(long, value_name = "URL", requires = "class", conflicts_with = "data")]
    #[arg(help = tr!("cli-nats"))]
    pub nats: Option<String>,
    #[arg(long, value_name = "WORDS", env = "RUNAWAY_PASSWORD", hide_env_values = true)]
    #[arg(help = tr!("cli-password"))]
    pub password: Option<String>,
    #[arg(long, requires = "class", help = tr!("cli-behind-proxy"))]
    pub behind_proxy: bool,
    #[arg(long, value_name = "N", default_value = "90", hide_default_value = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..), help = tr!("cli-keep-days"))]
    pub keep_days: u32,
    #[arg(long, value_name = "MB", requires = "class", help = tr!("cli-store-limit"))]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub store_limit: Option<u32>,
}

fn host(typed: &str) -> Result<IpAddr, String> {
    let address = if typed == "localhost" { "127.0.0.1" } else { typed };
    address.parse().map_err(|_| tr!("cli-not-an-address"))
}

#[derive(Subcommand)]
pub enum ModelTask {
    #[command(about = tr!("cli-model-check"))]
    Check {
        #[arg(help = tr!("cli-model-path"))]
        path: PathBuf,
        #[arg(long, help = tr!("cli-json"))]
        json: bool,
    },
    #[command(about = tr!("cli-model-save"))]
    Save {
        #[arg(help = tr!("cli-model-name"))]
        model: String,
        #[arg(help = tr!("cli-model-folder"))]
        folder: PathBuf,
    },
    #[command(about = tr!("cli-model-list"))]
    List {
        #[arg(help = tr!("cli-site"))]
        site: PathBuf,
    },
}

#[derive(Args)]
pub struct RunOptions {
    #[arg(help = tr!("cli-file"))]
    pub file: PathBuf,
    #[arg(long, value_name = "T", value_parser = time, help = tr!("cli-at"))]
    pub at: Vec<Time>,
    #[arg(long, value_name = "T", value_parser = time,  help = tr!("cli-until"))]
    pub until: Option<Time>,
    #[arg(long, value_name = "N", help = tr!("cli-seed"))]
    pub seed: Option<u64>,
    #[arg(long, value_name = "T:KEY[:SECONDS]", value_parser = press, help = tr!("cli-press"))]
    pub press: Vec<Press>,
    #[arg(long, value_name = "T:PART", value_parser = click, help = tr!("cli-click"))]
    pub click: Vec<Click>,
    #[arg(long, value_name = "T:X,Y,Z[:SECONDS]", value_parser = pointer, help = tr!("cli-pointer"))]
    pub pointer: Vec<Pointer>,
    #[arg(long, value_name = "T:TEXT", value_parser = button, help = tr!("cli-button"))]
    pub button: Vec<Button>,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help = tr!("cli-answer"))]
    pub answer: Vec<String>,
    #[arg(long, help = tr!("cli-json"))]
    pub json: bool,
}

#[derive(Args)]
pub struct ExportOptions {
    #[arg(short, long, value_name = "OUT", help = tr!("cli-export-output"))]
    pub output: PathBuf,
    #[arg(long, value_name = "N", default_value = "30")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1000), help = tr!("cli-fps"))]
    pub fps: u32,
    #[arg(long, value_name = "WHAT", default_value = "parts", help = tr!("cli-table"))]
    #[arg(hide_possible_values = true)]
    pub table: Table,
    #[arg(long = "loop", help = tr!("cli-loop"))]
    pub loops: bool,
    #[arg(long, value_name = "DIR", help = tr!("cli-export-site"))]
    pub site: Option<PathBuf>,
    #[command(flatten)]
    pub run: RunOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Table {
    Parts,
    Chart,
    Variables,
}

#[derive(Clone)]
pub struct Press {
    pub time: Time,
    pub key: Key,
    pub length: Time,
}

#[derive(Clone)]
pub struct Click {
    pub time: Time,
    pub part: String,
}

#[derive(Clone)]
pub struct Pointer {
    pub time: Time,
    pub at: Place,
    /// How long it stays pressed.
    pub length: Time,
}

#[derive(Clone)]
pub struct Button {
    pub time: Time,
    pub text: String,
}

fn time(text: &str) -> Result<Time, String> {
    let seconds =
        text.trim().parse().ok().filter(|seconds| (0.0..=limits::AMOUNT).contains(seconds));
    seconds.map(Time::from_seconds).ok_or_else(|| tr!("cli-bad-time"))
}

fn press(text: &str) -> Result<Press, String> {
    let (start, rest) = text.split_once(':').ok_or_else(|| tr!("cli-bad-press"))?;
    let (key, length) = rest.split_once(':').unwrap_or((rest, "0.1"));
    let key = Key::named(key).ok_or_else(|| Choice::Key.refusal(key).to_string())?;
    Ok(Press { time: time(start)?, key, length: time(length)? })
}

fn click(text: &str) -> Result<Click, String> {
    let (start, part) = text.split_once(':').ok_or_else(|| tr!("cli-bad-click"))?;
    Ok(Click { time: time(start)?, part: part.to_owned() })
}

fn pointer(text: &str) -> Result<Pointer, String> {
    let (start, rest) = text.split_once(':').ok_or_else(|| tr!("cli-bad-pointer"))?;
    let (place, length) = rest.split_once(':').unwrap_or((rest, "0"));
    let metres =
        |text: &str| text.trim().parse().ok().filter(|it: &f64| it.abs() <= Place::MOST_METRES);
    let numbers = place.split(',').map(metres).collect::<Option<Vec<_>>>();
    let Some(&[x, y, z]) = numbers.as_deref() else { return Err(tr!("cli-bad-pointer")) };
    Ok(Pointer { time: time(start)?, at: Place::new([x, y, z].into()), length: time(length)? })
}

fn button(text: &str) -> Result<Button, String> {
    let (start, text) = text.split_once(':').ok_or_else(|| tr!("cli-bad-button"))?;
    Ok(Button { time: time(start)?, text: text.to_owned() })
}
