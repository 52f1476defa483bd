//! A server in this process, and pages that say just what a test tells them to.

use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::time::Duration;

use runaway_class_protocol::door::{self, Answer, Approach, Wish};
use runaway_class_protocol::{
    Ask, Bundle, ClassId, Code, FileId, MemberId, Outside, Refusal, Reply, Request, Secret, Signal,
    Token, VERSION, View, WorkId, to_json,
};
use runaway_class_server::store::Sqlite;
use runaway_class_server::{Offer, School, Server, Settings, Site, Tls, random};
use tempfile::TempDir;
use tokio::runtime::Runtime;
use tungstenite::{Message, WebSocket};

pub struct Host {
    pub runtime: Runtime,
    pub school: Arc<School>,
    pub address: SocketAddr,
    pub folder: TempDir,
}

pub fn settings() -> Settings {
    Settings { password: None, keep_days: 90, is_behind_proxy: false }
}

pub fn secret() -> Secret {
    Secret(random().into())
}

impl Host {
    pub fn start() -> Self {
        Self::with(settings(), None)
    }

    pub fn with(settings: Settings, tls: Option<Tls>) -> Self {
        let (runtime, folder) = (Runtime::new().unwrap(), TempDir::new().unwrap());
        let school = School::new(Arc::new(Sqlite::open(folder.path(), None).unwrap()), settings);
        let listen = async { Server::listen("127.0.0.1:0".parse().unwrap(), tls).unwrap() };
        let server = runtime.block_on(listen);
        let address = server.address().unwrap();
        let offer = Offer { site: Site::new(|_| None), school: Some(school.clone()) };
        runtime.spawn(server.run(offer, std::future::pending()));
        Self { runtime, school, address, folder }
    }

    pub fn http(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Result<Vec<u8>, Refusal> {
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let mut request = ureq::http::Request::builder().method(method);
        for &(name, value) in headers {
            request = request.header(name, value);
        }
        let request = request.uri(format!("http://{}/{path}", self.address)).body(body).unwrap();
        let mut response = config.build().new_agent().run(request).unwrap();
        let body = response.body_mut().with_config().limit(u64::MAX).read_to_vec().unwrap();
        if response.status().is_success() {
            Ok(body)
        } else {
            Err(serde_json::from_slice(&body).unwrap())
        }
    }

    pub fn door_with(&self, wish: Wish, headers: &[(&str, &str)]) -> Result<Answer, Refusal> {
        let body = to_json(&Approach { version: VERSION, wish });
        Ok(serde_json::from_slice(&self.http("POST", door::DOOR, headers, body.as_bytes())?)
            .unwrap())
    }

    pub fn door(&self, wish: Wish) -> Result<Answer, Refusal> {
        self.door_with(wish, &[])
    }

    pub fn enter(&self, wish: impl FnOnce(Secret) -> Wish) -> Result<Page, Refusal> {
        let secret = secret();
        let Answer::Entered { class, .. } = self.door(wish(secret))? else { panic!() };
        Ok(self.connect(Token { class, secret }))
    }

    pub fn tutor(&self, name: &str) -> Page {
        self.enter(|secret| Wish::Start { name: name.into(), password: String::new(), secret })
            .unwrap()
    }

    pub fn join(&self, code: Code, name: &str) -> Result<Page, Refusal> {
        self.enter(|secret| Wish::Join { code, name: name.into(), secret })
    }

    pub fn socket(&self) -> WebSocket<TcpStream> {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.set_nodelay(true).unwrap();
        tungstenite::client(format!("ws://{}/{}", self.address, door::SOCKET), stream).unwrap().0
    }

    /// It has been told where it stands when this returns.
    pub fn connect(&self, token: Token) -> Page {
        let mut page =
            Page { socket: self.socket(), token, heard: Vec::new(), standing: None, number: 0 };
        page.send(&Request::Hello { version: VERSION, token });
        while page.standing.is_none() && page.hear().is_some() {}
        page
    }

    pub fn file(
        &self,
        method: &str,
        token: Token,
        file: FileId,
        body: &[u8],
    ) -> Result<Vec<u8>, Refusal> {
        let bearer = format!("Bearer {token}");
        self.http(method, &format!("{}/{file}", door::FILES), &[("authorization", &bearer)], body)
    }

    /// Gives it as a project with no other files.
    pub fn upload(&self, page: &Page, content: &str) -> Bundle {
        let root = FileId::of(content.as_bytes());
        self.file("PUT", page.token, root, content.as_bytes()).unwrap();
        Bundle { root, files: Vec::new() }
    }

    pub fn begin(&self, page: &mut Page, content: &str) -> WorkId {
        let (work, snapshot) = (WorkId(random()), self.upload(page, content));
        page.ask(Ask::Begin {
            work,
            name: "Dance".into(),
            snapshot,
            handout: None,
            is_kept: true,
            replaces: None,
        })
        .unwrap();
        work
    }
}

pub struct Page {
    pub socket: WebSocket<TcpStream>,
    pub token: Token,
    /// All but beats and answers.
    pub heard: Vec<Reply>,
    pub standing: Option<Result<View, Outside>>,
    number: u32,
}

impl Page {
    pub fn send(&mut self, request: &Request) {
        _ = self.socket.send(Message::text(to_json(request)));
    }

    /// `None` once the server has hung up.
    pub fn hear(&mut self) -> Option<Reply> {
        loop {
            let Message::Text(text) = self.socket.read().ok()? else { continue };
            let reply: Reply = serde_json::from_str(&text).unwrap();
            match &reply {
                Reply::Beat { .. } => continue,
                Reply::Done { .. } | Reply::Refused { .. } => return Some(reply),
                Reply::View(view) => self.standing = Some(Ok((**view).clone())),
                Reply::Outside(outside) => self.standing = Some(Err(*outside)),
                _ => {}
            }
            self.heard.push(reply.clone());
            return Some(reply);
        }
    }

    /// Being hung up on counts as being forbidden.
    pub fn ask(&mut self, ask: Ask) -> Result<(), Refusal> {
        self.number += 1;
        self.send(&Request::Ask { number: self.number, ask });
        loop {
            match self.hear().ok_or(Refusal::Forbidden)? {
                Reply::Done { number } if number == self.number => return Ok(()),
                Reply::Refused { number, why } if number == self.number => return Err(why),
                _ => {}
            }
        }
    }

    /// Returns once the server has dealt with all that this page has sent, and the page has heard
    /// all that was sent to it before then.
    pub fn catch_up(&mut self) -> &mut Self {
        _ = self.ask(Ask::Unfollow { work: WorkId(0) });
        self
    }

    pub fn signal(&mut self, signal: Signal) {
        self.send(&Request::Signal(signal));
        self.catch_up();
    }

    pub fn view(&mut self) -> View {
        self.catch_up().standing.clone().unwrap().unwrap()
    }

    pub fn me(&mut self) -> MemberId {
        self.view().me
    }

    pub fn class(&self) -> ClassId {
        self.token.class
    }
}

/// A message that renames the project.
pub fn rename(author: u32, sequence: u64, name: &str) -> String {
    let ops = serde_json::json!([{ "set_name": { "name": name } }]);
    format!(r#"{{"format":1,"author":{author},"sequence":{sequence},"kind":"edit","ops":{ops}}}"#)
}

/// The start of a JPEG that says that it is this wide.
pub fn picture(width: u16, padding: usize) -> String {
    use base64::Engine as _;
    let [high, low] = width.to_be_bytes();
    let mut bytes = vec![0xFF, 0xD8, 0xFF, 0xC0, 0, 17, 8, 0, 100, high, low, 3];
    bytes.resize(bytes.len() + 20 + padding, 0);
    format!("{}{}", Signal::PICTURE_PREFIX, base64::engine::general_purpose::STANDARD.encode(bytes))
}
