//! Text going out to people and coming in from them: the message catalogue, and the decoding of
//! their files.
//!
//! Every word that a user reads is looked up here by key. The words themselves are in
//! `assets/words/`, in Fluent's syntax. Nothing here knows what they are about.

mod decode;
mod json;
mod normalize;

use std::cell::{Cell, RefCell};

pub use decode::{NotText, decode};
use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
pub use json::json_reason;
pub use normalize::{Form, normalize};

/// The page fetches its words, and gives them to [`install`].
const ENGLISH: &str =
    if cfg!(target_arch = "wasm32") { "" } else { include_str!("../../../../assets/words/en.ftl") };

thread_local! {
    static CATALOGUE: RefCell<FluentBundle<FluentResource>> =
        RefCell::new(bundle("en", vec![ENGLISH.to_owned()]));
    static IS_RIGHT_TO_LEFT: Cell<bool> = const { Cell::new(false) };
}

/// Changes this thread's words. Of the catalogues that have a message, the last gives it.
pub fn install(language: &str, catalogues: Vec<String>) {
    CATALOGUE.set(bundle(language, catalogues));
    IS_RIGHT_TO_LEFT.set(find("page-direction", &[]).is_some_and(|way| way == "rtl"));
}

/// Whether the reader's language is read from the right.
pub fn is_right_to_left() -> bool {
    IS_RIGHT_TO_LEFT.get()
}

/// Whether a letter is Hebrew or Arabic.
pub fn is_right_to_left_letter(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{6ff}' | '\u{750}'..='\u{77f}' | '\u{8a0}'..='\u{8ff}')
        || matches!(letter, '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

fn bundle(language: &str, catalogues: Vec<String>) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new(language.parse().into_iter().collect());
    // The invisible marks that Fluent puts round each value would reach terminals and JSON.
    bundle.set_use_isolating(false);
    for catalogue in catalogues {
        bundle.add_resource_overriding(
            FluentResource::try_new(catalogue).unwrap_or_else(|(rest, _)| rest),
        );
    }
    bundle
}

/// A value that can fill a gap in a message. Counts stay numbers, so that they choose plurals.
pub trait Fill {
    fn fill(&self) -> Filling<'_>;
}

pub enum Filling<'a> {
    Text(&'a str),
    Count(usize),
}

impl Fill for str {
    fn fill(&self) -> Filling<'_> {
        Filling::Text(self)
    }
}

impl Fill for String {
    fn fill(&self) -> Filling<'_> {
        Filling::Text(self)
    }
}

impl Fill for usize {
    fn fill(&self) -> Filling<'_> {
        Filling::Count(*self)
    }
}

impl<T: Fill + ?Sized> Fill for &T {
    fn fill(&self) -> Filling<'_> {
        (**self).fill()
    }
}

/// The message for `key`, or `None` if the catalogue lacks it.
pub fn find(key: &str, fillings: &[(&str, Filling<'_>)]) -> Option<String> {
    let args: FluentArgs<'_> = fillings
        .iter()
        .map(|(name, filling)| match *filling {
            Filling::Text(text) => (*name, FluentValue::from(text)),
            Filling::Count(count) => (*name, FluentValue::from(count)),
        })
        .collect();
    CATALOGUE.with_borrow(|bundle| {
        let mut errors = Vec::new();
        let text = bundle
            .format_pattern(bundle.get_message(key)?.value()?, Some(&args), &mut errors)
            .into_owned();
        debug_assert!(errors.is_empty(), "{key}: {errors:?}");
        Some(text)
    })
}

/// What the catalogue calls a name: the message `ready-high-five`, for `ready-` and `high_five`.
pub fn find_name(prefix: &str, name: &str) -> Option<String> {
    find(&format!("{prefix}{}", name.replace('_', "-")), &[])
}

/// The message for `key`. A missing one shows as its key.
pub fn message(key: &str, fillings: &[(&str, Filling<'_>)]) -> String {
    find(key, fillings).unwrap_or_else(|| {
        debug_assert!(false, "the catalogue has no message {key}");
        key.to_owned()
    })
}

/// `tr!("key")` or `tr!("key", name = value, ...)`: a message from the catalogue.
#[macro_export]
macro_rules! tr {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::message($key, &[$((stringify!($name), $crate::Fill::fill(&$value))),*])
    };
}

/// Declares an enum whose `Display` is a message from the catalogue, filled in from each variant's
/// fields.
#[macro_export]
macro_rules! messages {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $(
            $(#[$variant_meta:meta])*
            $variant:ident $({ $($field:ident: $type:ty),* $(,)? })? = $key:literal
        ),* $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        $vis enum $name {
            $($(#[$variant_meta])* $variant $({ $($field: $type),* })?),*
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.write_str(&match self {
                    $(Self::$variant $({ $($field),* })? => {
                        $crate::tr!($key $($(, $field = $field)*)?)
                    })*
                })
            }
        }

        impl ::std::error::Error for $name {}
    };
}

/// `a`, `a and b`, or `a, b and c`.
pub fn list(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => tr!("list-and", most = most.join(&tr!("list-separator")), last = last),
    }
}

/// A number that was written with a point, as the reader's language writes it.
pub fn decimal(number: &str) -> String {
    if number.contains('.') {
        number.replace('.', &tr!("decimal-separator"))
    } else {
        number.to_owned()
    }
}

/// A large count with its thousands set apart: `100,000`.
pub fn thousands(count: usize) -> String {
    match count / 1000 {
        0 => count.to_string(),
        high => format!("{}{}{:03}", thousands(high), tr!("thousands-separator"), count % 1000),
    }
}

#[cfg(test)]
mod tests;
