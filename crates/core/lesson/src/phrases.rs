//! Compares what was said, whatever its capitals, spaces and punctuation.

use runaway_program::text;
use runaway_words::{Form, normalize};

/// Its words and numbers. In a script that has no spaces, each letter is a word.
pub fn tokens(text: &str) -> Vec<String> {
    let plain = normalize(&normalize(text, Form::Nfkd), Form::Nfc);
    let plain = plain.to_lowercase();
    let letters: Vec<_> =
        plain.chars().filter(|&it| !is_passed_over(it)).map(text::plain).collect();
    let is_digit =
        |at: Option<usize>| at.and_then(|at| letters.get(at)).is_some_and(char::is_ascii_digit);
    let mut tokens: Vec<String> = Vec::new();
    let mut last = None;
    for (at, &letter) in letters.iter().enumerate() {
        let [after_digit, before_digit] = [at.checked_sub(1), Some(at + 1)].map(is_digit);
        let class = match letter {
            '0'..='9' => Some(Class::Number),
            '.' if after_digit && before_digit => Some(Class::Number),
            '-' if last.is_none() && before_digit => Some(Class::Number),
            '\u{2e80}'..='\u{9fff}' if letter.is_alphabetic() => Some(Class::Ideograph),
            _ => letter.is_alphanumeric().then_some(Class::Word),
        };
        match tokens.last_mut() {
            _ if class.is_none() => {}
            Some(token) if class == last && class != Some(Class::Ideograph) => token.push(letter),
            _ => tokens.push(letter.into()),
        }
        last = class;
    }
    tokens
}

/// Apostrophes, and Arabic's vowels, which some write and some do not.
fn is_passed_over(letter: char) -> bool {
    matches!(letter, '\'' | '’' | '\u{640}' | '\u{64b}'..='\u{652}')
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Number,
    Word,
    Ideograph,
}

/// How many tokens of `said` come up to the end of the first `phrase` in it.
pub fn end_of(phrase: &[String], said: &[String]) -> Option<usize> {
    let start = said.windows(phrase.len().max(1)).position(|window| window == phrase)?;
    Some(start + phrase.len())
}

/// Where the solution's line has numbers, they are the answer, and the words round them are the
/// student's to choose.
pub fn is_as_good(own: &str, goal: &str) -> bool {
    if tokens(goal).is_empty() {
        // A row of stars, or an emoji.
        return own.split_whitespace().eq(goal.split_whitespace());
    }
    let [own, goal] = [own, goal].map(tokens);
    let numbers = |tokens: &[String]| -> Vec<_> {
        let is_number = |token: &&String| token.ends_with(|last: char| last.is_ascii_digit());
        tokens.iter().filter(is_number).cloned().collect()
    };
    if numbers(&goal).is_empty() {
        own.concat() == goal.concat()
    } else {
        numbers(&own) == numbers(&goal)
    }
}

/// All that format 1 compares.
pub fn has_same_digits(own: &str, goal: &str) -> bool {
    fn digits(words: &str) -> impl Iterator<Item = &str> {
        words.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty())
    }
    digits(goal).next().is_none() || digits(own).eq(digits(goal))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_and_numbers_are_told_apart_in_any_script() {
        assert_eq!(tokens("Score:-2.5, go-2 it's 3."), ["score", "-2.5", "go", "2", "its", "3"]);
        assert_eq!(tokens("得分３！ مرحبا"), ["得", "分", "3", "مرحبا"]);
    }

    #[test]
    fn a_wrong_word_or_number_is_not_as_good() {
        assert!(is_as_good("triangle!", "Triangle") && is_as_good("Count: 2", "2"));
        assert!(!is_as_good("Banana", "Triangle") && !is_as_good("-2", "2"));
        assert!(!is_as_good("Not a triangle", "Triangle") && !is_as_good("*", "**"));
        assert!(is_as_good("النتيجة ٧", "7") && is_as_good("مَرْحَبًا", "مرحبا"));
        assert!(is_as_good("dont go, good bye", "Don’t go. Goodbye") && !is_as_good("😢", "😀"));
    }
}
