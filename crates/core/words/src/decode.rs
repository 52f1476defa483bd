use crate::messages;

messages! {
    /// Why some bytes are not text.
    pub enum NotText {
        Encoding { line: usize } = "text-encoding",
    }
}

/// Text from a file as people save it: UTF-8, with or without a byte-order mark, or UTF-16 with
/// one.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let fault = |good: &[u8]| NotText::Encoding {
        line: 1 + good.iter().filter(|&&byte| byte == b'\n').count(),
    };
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = rest.as_chunks();
        let mut text = String::new();
        for letter in char::decode_utf16(pairs.iter().copied().map(unit)) {
            text.push(letter.map_err(|_| fault(text.as_bytes()))?);
        }
        if odd.is_empty() { Ok(text) } else { Err(fault(text.as_bytes())) }
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => match str::from_utf8(rest) {
            // UTF-16 with no mark can pass for UTF-8, but for its zeros.
            Ok(text) => text
                .find('\0')
                .map_or_else(|| Ok(text.to_owned()), |zero| Err(fault(&rest[..zero]))),
            Err(error) => Err(fault(&rest[..error.valid_up_to()])),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_choose_the_encoding() {
        for bytes in [
            &b"Zo\xC3\xAB"[..],
            b"\xEF\xBB\xBFZo\xC3\xAB",
            b"\xFF\xFEZ\0o\0\xEB\0",
            b"\xFE\xFF\0Z\0o\0\xEB",
        ] {
            assert_eq!(decode(bytes).as_deref(), Ok("Zoë"));
        }
    }

    #[test]
    fn other_encodings_are_refused_at_their_line() {
        assert_eq!(decode(b"a\nZo\xEB"), Err(NotText::Encoding { line: 2 }));
        assert_eq!(decode(b"a\0b\0"), Err(NotText::Encoding { line: 1 }));
    }
}
