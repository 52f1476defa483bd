//! `web/js/codecs.js` makes a fresh instance of this for each request, so a decoder that traps
//! takes nothing with it.
#![cfg(target_arch = "wasm32")]
#![expect(unsafe_code, reason = "exports need their own names")]

use std::cell::RefCell;

thread_local! {
    /// The request, and then the reply.
    static MESSAGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes the message `length` bytes long, and says where it lies.
#[unsafe(no_mangle)]
pub extern "C" fn message(length: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| {
        message.resize(length, 0);
        message.as_mut_ptr()
    })
}

/// Replaces the request with its reply, and gives the length of that.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    MESSAGE.with_borrow_mut(|message| {
        *message =
            runaway_codecs::serve(message, &runaway_model::with_scenes(runaway_codecs::linked()));
        message.len()
    })
}
