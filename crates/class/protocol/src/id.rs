//! What names things, and what proves who is asking.

use std::fmt;
use std::str::FromStr;

use runaway_project::BlobHash;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// In JSON it is the text that `Display` writes.
macro_rules! as_text {
    ($($name:ident),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&self.to_string())
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = String::deserialize(deserializer)?;
                text.parse().map_err(|()| D::Error::custom(stringify!($name)))
            }
        }
    )*};
}

/// A random number, written with all of its hexadecimal digits.
macro_rules! random_id {
    ($($(#[$meta:meta])* $name:ident($number:ty);)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub $number);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{:01$x}", self.0, <$number>::BITS as usize / 4)
            }
        }

        impl FromStr for $name {
            type Err = ();

            fn from_str(text: &str) -> Result<Self, ()> {
                let is_whole = text.len() == <$number>::BITS as usize / 4 && !text.starts_with('+');
                <$number>::from_str_radix(text, 16).ok().filter(|_| is_whole).map(Self).ok_or(())
            }
        }

        as_text!($name);
    )*};
}

random_id! {
    #[derive(Debug)]
    ClassId(u64);
    /// A project in a class. The page that begins it makes this up, so it can safely ask twice.
    #[derive(Debug)]
    WorkId(u64);
    /// A handout, a hand-in, an exhibit, a short link or a knock.
    #[derive(Debug)]
    ItemId(u64);
    /// A device makes this up when it starts or joins a class. The server keeps only its hash.
    Secret(u128);
}

/// So that it cannot reach a log.
impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MemberId(pub u32);

impl MemberId {
    pub const TUTOR: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub class: ClassId,
    pub secret: Secret,
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.class, self.secret)
    }
}

impl FromStr for Token {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (class, secret) = text.split_once('-').ok_or(())?;
        Ok(Self { class: class.parse()?, secret: secret.parse()? })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub BlobHash);

impl FileId {
    pub fn of(bytes: &[u8]) -> Self {
        Self(BlobHash::of(bytes))
    }
}

impl fmt::Display for FileId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for FileId {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        BlobHash::parse(text).map(Self).ok_or(())
    }
}

/// What a tutor writes on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code([u8; 6]);

impl Code {
    /// With no vowel it spells no word, and it has nothing that looks like 0 or 1.
    const SIGNS: &[u8] = b"23456789BCDFGHJKMNPQRSTVWXYZ";

    pub fn from_random(mut random: u64) -> Self {
        let count = Self::SIGNS.len() as u64;
        Self(std::array::from_fn(|_| {
            let sign = Self::SIGNS[(random % count) as usize];
            random /= count;
            sign
        }))
    }

    /// `KQM 7RT`.
    pub fn spaced(self) -> String {
        let mut text = self.to_string();
        text.insert(3, ' ');
        text
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.0))
    }
}

/// In either case, and with any spaces or hyphens.
impl FromStr for Code {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let typed = text.chars().filter(|&sign| !sign.is_whitespace() && sign != '-');
        let signs = typed.collect::<String>().to_ascii_uppercase().into_bytes();
        let signs: [u8; 6] = signs.try_into().map_err(drop)?;
        signs.iter().all(|sign| Self::SIGNS.contains(sign)).then_some(Self(signs)).ok_or(())
    }
}

as_text!(Token, FileId, Code);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_however_it_is_typed() {
        let code: Code = " kqm-7rt\u{a0}".parse().unwrap();
        assert_eq!([code.to_string(), code.spaced()], ["KQM7RT", "KQM 7RT"]);
        for wrong in ["", "KQM7R", "KQM7RTT", "KQM0RT", "KQMéR", "KQ.*>T"] {
            assert_eq!(wrong.parse::<Code>(), Err(()), "{wrong}");
        }
    }

    #[test]
    fn a_token_reads_back_and_its_secret_is_never_shown() {
        let token = Token { class: ClassId(7), secret: Secret(0xabc123) };
        assert_eq!(token.to_string().parse(), Ok(token));
        assert_eq!(token.to_string()[1..].parse::<Token>(), Err(()));
        assert_eq!(format!("{token:?}"), "Token { class: ClassId(7), secret: Secret }");
    }
}
