//! Unicode's normal forms, in which text that reads the same is the same.
//!
//! In the page they are the browser's own, since the tables would be a fifteenth of the player's
//! download. Unicode never changes a letter's normal form, so the two agree.

#[derive(Clone, Copy, Debug)]
pub enum Form {
    /// Each accent is joined to its letter.
    Nfc,
    /// Accents are apart from their letters, and ligatures and the like are spelt out.
    Nfkd,
}

#[cfg(any(not(target_arch = "wasm32"), feature = "unicode-tables"))]
pub fn normalize(text: &str, form: Form) -> String {
    use unicode_normalization::UnicodeNormalization as _;
    match form {
        Form::Nfc => text.nfc().collect(),
        Form::Nfkd => text.nfkd().collect(),
    }
}

#[cfg(all(target_arch = "wasm32", not(feature = "unicode-tables")))]
pub fn normalize(text: &str, form: Form) -> String {
    // Most names are ASCII, and a call out to the browser is slow beside reading them.
    if text.is_ascii() {
        return text.to_owned();
    }
    let form = match form {
        Form::Nfc => "NFC",
        Form::Nfkd => "NFKD",
    };
    js_sys::JsString::from(text).normalize(form).into()
}
