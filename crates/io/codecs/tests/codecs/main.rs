//! Every request goes through the bytes that the page sends to its codecs module, and back.
#![cfg(test)]

mod archive;
mod mesh;
mod picture;
mod vrml;

use runaway_codecs::{Failure, Reply, Request, glb, remote, serve};

fn ask(request: &Request<'_>) -> Result<Reply, Failure> {
    remote(|message| Ok(serve(message, &runaway_codecs::linked())))(request)
}

fn bytes_of(request: &Request<'_>) -> Vec<u8> {
    match ask(request) {
        Ok(Reply::Bytes(bytes)) => bytes,
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn assert_damaged<T: std::fmt::Debug>(result: Result<T, Failure>) {
    assert!(matches!(result, Err(Failure::Damaged(_))), "{result:?}");
}

#[test]
fn a_message_that_is_cut_short_or_lost_is_a_failure() {
    let request = Request::Vrml { bytes: b"#VRML V2.0 utf8", most_bytes: 100 };
    assert!(ask(&request).is_ok());
    assert_damaged(remote(|message| Ok(serve(&message[..5], &runaway_codecs::linked())))(&request));
    assert_damaged(remote(|message| Ok(serve(message, &runaway_codecs::linked())[..5].to_vec()))(
        &request,
    ));
    let lost = remote(|_| Err("out of memory".to_owned()))(&request);
    assert_eq!(lost.unwrap_err(), Failure::damaged("out of memory"));
}

#[test]
fn a_glb_pads_its_chunks_and_leaves_out_an_empty_buffer() {
    assert_eq!(
        glb("{}", &[7]),
        b"glTF\x02\0\0\0\x24\0\0\0\x04\0\0\0JSON{}  \x04\0\0\0BIN\0\x07\0\0\0"
    );
    assert_eq!(glb("{}", &[]), b"glTF\x02\0\0\0\x18\0\0\0\x04\0\0\0JSON{}  ");
}
