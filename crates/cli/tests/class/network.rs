//! One computer's way to the server, which a test can break.

use std::cell::{Cell, RefCell};
use std::io::ErrorKind;
use std::net::TcpStream;
use std::rc::Rc;

use runaway_class_client::{Method, Remote, Socket};
use runaway_class_protocol::Token;
use runaway_platform::LocalFuture;
use tungstenite::{Error, Message, WebSocket};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Wire {
    #[default]
    Whole,
    /// What is sent gets there, but the answers never come.
    Deaf,
    Cut,
}

#[derive(Default)]
pub struct Network {
    pub address: RefCell<String>,
    pub wire: Rc<Cell<Wire>>,
}

impl Remote for Network {
    fn request(
        &self,
        method: Method,
        path: &str,
        token: Option<Token>,
        body: &[u8],
    ) -> LocalFuture<Option<(u16, Vec<u8>)>> {
        let mut request = ureq::http::Request::builder()
            .method(format!("{method:?}").to_uppercase().as_str())
            .uri(format!("http://{}/{path}", self.address.borrow()));
        if let Some(token) = token {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let ask = || {
            let mut response = config.build().new_agent().run(request.body(body).ok()?).ok()?;
            Some((response.status().as_u16(), response.body_mut().read_to_vec().ok()?))
        };
        let response = (self.wire.get() != Wire::Cut).then(ask).flatten();
        Box::pin(std::future::ready(response.filter(|_| self.wire.get() == Wire::Whole)))
    }

    fn connect(&self, path: &str) -> Box<dyn Socket> {
        let address = self.address.borrow();
        let open = || {
            let stream = TcpStream::connect(&*address).ok()?;
            stream.set_nodelay(true).ok()?;
            let (socket, _) = tungstenite::client(format!("ws://{address}/{path}"), stream).ok()?;
            socket.get_ref().set_nonblocking(true).ok().map(|()| socket)
        };
        let socket = (self.wire.get() == Wire::Whole).then(open).flatten();
        Box::new(Line { socket: socket.into(), wire: self.wire.clone() })
    }
}

struct Line {
    socket: RefCell<Option<WebSocket<TcpStream>>>,
    wire: Rc<Cell<Wire>>,
}

impl Socket for Line {
    fn send(&self, text: &str) {
        if let Some(socket) =
            self.socket.borrow_mut().as_mut().filter(|_| self.wire.get() != Wire::Cut)
        {
            _ = socket.send(Message::text(text));
        }
    }

    fn receive(&self) -> Option<Vec<String>> {
        let mut own = self.socket.borrow_mut();
        own.take_if(|_| self.wire.get() == Wire::Cut);
        let socket = own.as_mut()?;
        _ = socket.flush();
        let mut texts = Vec::new();
        if self.wire.get() == Wire::Deaf {
            return Some(texts);
        }
        loop {
            match socket.read() {
                Ok(Message::Text(text)) => texts.push(text.to_string()),
                Ok(_) => {}
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                    return Some(texts);
                }
                Err(_) => break,
            }
        }
        *own = None;
        Some(texts)
    }
}
