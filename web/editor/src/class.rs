//! The way to a class's server, by the object in `web/js/class.js`.

use std::rc::Rc;

use js_sys::{Array, Promise, Uint8Array};
use runaway_class_client::{Invitation, Method, Remote, Socket};
use runaway_class_protocol::Token;
use runaway_platform::{LocalFuture, Platform};
use runaway_ui::ClassPanels;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    pub type Server;
    #[wasm_bindgen(method, js_name = request)]
    fn send_request(
        this: &Server,
        method: &str,
        path: &str,
        token: Option<String>,
        body: &[u8],
    ) -> Promise;
    #[wasm_bindgen(method, js_name = connect)]
    fn open_line(this: &Server, path: &str) -> Line;
    #[wasm_bindgen(method, getter)]
    fn code(this: &Server) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn token(this: &Server) -> Option<String>;

    type Line;
    #[wasm_bindgen(method)]
    fn send(this: &Line, text: &str);
    #[wasm_bindgen(method)]
    fn receive(this: &Line) -> Option<Vec<String>>;
    #[wasm_bindgen(method)]
    fn close(this: &Line);
}

impl Remote for Server {
    fn request(
        &self,
        method: Method,
        path: &str,
        token: Option<Token>,
        body: &[u8],
    ) -> LocalFuture<Option<(u16, Vec<u8>)>> {
        let method = match method {
            Method::Get => "GET",
            Method::Post => "POST",
            Method::Put => "PUT",
        };
        let asking = self.send_request(method, path, token.map(|token| token.to_string()), body);
        Box::pin(async {
            let answer: Array = JsFuture::from(asking).await.ok()?.unchecked_into();
            Some((answer.get(0).as_f64()? as u16, Uint8Array::from(answer.get(1)).to_vec()))
        })
    }

    fn connect(&self, path: &str) -> Box<dyn Socket> {
        Box::new(Open(self.open_line(path)))
    }
}

struct Open(Line);

impl Socket for Open {
    fn send(&self, text: &str) {
        self.0.send(text);
    }

    fn receive(&self) -> Option<Vec<String>> {
        self.0.receive()
    }
}

impl Drop for Open {
    fn drop(&mut self) {
        self.0.close();
    }
}

/// A direct call would keep all that this calls in the first download.
pub fn starter() -> fn(Platform, Server, bool) -> Box<dyn ClassPanels> {
    std::hint::black_box(|platform, server, is_pressed| {
        let invitation = Invitation { code: server.code(), token: server.token() };
        runaway_ui::start_class(platform, Rc::new(server), invitation, is_pressed)
    })
}
