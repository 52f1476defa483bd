//! What other keyboards and word processors type in place of the plain signs.

use crate::Name;

/// The ASCII sign or digit that `letter` means outside quotes and comments, or else itself.
pub fn plain(letter: char) -> char {
    match letter {
        _ if letter.is_ascii() => letter,
        '−' | '–' => '-',
        '×' => '*',
        '÷' => '/',
        '、' | '､' | '،' => ',',
        '。' | '｡' | '٫' => '.',
        '٪' => '%',
        '؟' => '?',
        '【' => '[',
        '】' => ']',
        // The full-width forms are in the order of ASCII.
        '！'..='～' => char::from((u32::from(letter) - 0xFEE0) as u8),
        _ => digit(letter).unwrap_or(letter),
    }
}

/// Unicode keeps each script's decimal digits together, from 0 to 9.
fn digit(letter: char) -> Option<char> {
    let is_digit = |letter: char| {
        // These can be in names and are numbers, but are not among any such ten.
        let is_numeral = matches!(letter, '\u{1369}'..='\u{1371}' | '\u{19da}');
        letter.is_numeric()
            && Name::can_go_on_with(letter)
            && !Name::can_start_with(letter)
            && !is_numeral
    };
    let run = ('\0'..=letter).rev().take_while(|&before| is_digit(before)).count() as u32;
    char::from_digit(run.checked_sub(1)? % 10, 10)
}

/// Spaces of every width, and marks that have none.
pub fn is_blank(letter: char) -> bool {
    let is_direction_mark = matches!(
        letter,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    letter.is_whitespace()
        || is_direction_mark
        || matches!(letter, '\u{feff}' | '\u{200b}' | '\u{2060}')
}

/// The quotes that may close a text which `opener` begins. `None` if it is no quote.
pub fn closers(opener: char) -> Option<&'static [char]> {
    Some(match opener {
        '"' | '“' | '”' | '„' => &['"', '“', '”', '„'],
        '\'' | '‘' | '’' => &['\'', '‘', '’'],
        '«' => &['»'],
        '»' => &['«'],
        '‹' => &['›'],
        '「' => &['」'],
        '｢' => &['｣'],
        '『' => &['』'],
        '＂' => &['＂'],
        '＇' => &['＇'],
        _ => return None,
    })
}
