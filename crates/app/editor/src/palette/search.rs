//! Finds blocks by the words on them, by everyday words, and by what their help says.

use runaway_program::table::{self, Command, Takes};
use runaway_words::{Filling, Form, find, normalize};

use super::offer::Offer;
use super::pages::Section;
use super::tool::Tool;
use super::topic::{Construct, Topic};
use crate::sentence::{Look, Piece, choice_label};

/// Any more of a query is ignored.
const MOST_TERMS: usize = 8;
/// A shorter word is too like too many others to guess at, or to look for in the help.
const LEAST_GUESSED_LETTERS: usize = 4;

/// Unicode's combining diacritical marks, and Arabic's vowels and hamzas, which few people type.
fn is_accent(letter: char) -> bool {
    matches!(letter, '\u{300}'..='\u{36f}' | '\u{640}' | '\u{64b}'..='\u{65f}' | '\u{670}')
}

/// How well a word of the query fits, from the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    InHelp,
    Misspelt,
    /// A word that one of its slots can take, such as "red" or "rain".
    InSlot,
    StartsEveryday,
    StartsOwn,
    /// One of its own words, or an everyday one.
    Whole,
    /// The first word on it.
    Name,
}

/// The words that lead to a block, a tool or a model.
#[derive(Default)]
pub(crate) struct Leads {
    own: Vec<String>,
    everyday: Vec<String>,
    slots: Vec<String>,
    help: Vec<String>,
}

/// How many of the query's words fit, and then how well, from the best of them.
type Score = (usize, Vec<Fit>);

/// What `query` leads to among `sections`, with the best first.
pub fn search(sections: &[Section], query: &str) -> Vec<Section> {
    let terms = terms(query);
    let scored: Vec<_> = sections
        .iter()
        .map(|section| {
            let offers = score_each(&section.offers, Leads::of_offer, &terms);
            let tools = score_each(&section.tools, |tool| Leads::of_tool(*tool), &terms);
            (section, offers, tools)
        })
        .collect();
    let scores = scored.iter().flat_map(|(_, offers, tools)| {
        offers.iter().map(|(score, _)| score).chain(tools.iter().map(|(score, _)| score))
    });
    let Some(best) = scores.max().cloned() else { return Vec::new() };
    let is_kept = |score: &Score| is_worth_showing(score, &best);

    let mut found = Vec::new();
    for (section, mut offers, mut tools) in scored {
        offers.retain(|(score, _)| is_kept(score));
        tools.retain(|(score, _)| is_kept(score));
        let firsts = [offers.first().map(|first| &first.0), tools.first().map(|first| &first.0)];
        let Some(score) = firsts.into_iter().flatten().max().cloned() else { continue };
        let section = Section {
            title: section.title.clone(),
            offers: offers.into_iter().map(|(_, offer)| offer.clone()).collect(),
            tools: tools.into_iter().map(|(_, tool)| *tool).collect(),
            note: None,
        };
        found.push((score, section));
    }
    found.sort_by(|(a, _), (b, _)| b.cmp(a));
    found.into_iter().map(|(_, section)| section).collect()
}

/// What `query` leads to among `all`, with the best first.
pub(crate) fn best<'a, T>(all: &'a [T], leads: impl Fn(&T) -> Leads, query: &str) -> Vec<&'a T> {
    let scored = score_each(all, leads, &terms(query));
    let kept = scored.iter().filter(|(score, _)| is_worth_showing(score, &scored[0].0));
    kept.map(|(_, each)| *each).collect()
}

fn terms(query: &str) -> Vec<String> {
    let mut terms = words(query);
    terms.truncate(MOST_TERMS);
    terms
}

/// Guesses would only be in the way of what has been found.
fn is_worth_showing(score: &Score, best: &Score) -> bool {
    let is_guess = |(_, fits): &Score| fits[0] <= Fit::Misspelt;
    score.0 == best.0 && (is_guess(best) || !is_guess(score))
}

/// Those that any word fits, with the best first.
fn score_each<'a, T>(
    all: &'a [T],
    leads: impl Fn(&T) -> Leads,
    terms: &[String],
) -> Vec<(Score, &'a T)> {
    let mut scored: Vec<_> =
        all.iter().filter_map(|each| Some((leads(each).score(terms)?, each))).collect();
    scored.sort_by(|(a, _), (b, _)| b.cmp(a));
    scored
}

impl Leads {
    pub(crate) fn new(own: &str, everyday: &str) -> Self {
        Self { own: words(own), everyday: words(everyday), ..Self::default() }
    }

    fn of_offer(offer: &Offer) -> Self {
        let mut leads = Self::of_topic(&offer.topic);
        leads.add_pieces(&offer.shown.pieces);
        leads.everyday.extend([&offer.hint, &offer.keywords].into_iter().flat_map(|it| words(it)));
        leads
    }

    fn of_topic(topic: &Topic) -> Self {
        let mut leads = Self {
            everyday: words(&topic.everyday_words()),
            help: words(&topic.help()),
            ..Self::default()
        };
        if let Topic::Command(op) = topic {
            leads.add_row(table::row(*op));
        }
        leads
    }

    /// A tool is also found by the blocks that it brings.
    fn of_tool(tool: Tool) -> Self {
        let mut leads = Self { own: words(&tool.label()), ..Self::default() };
        let made = match tool {
            Tool::MakeVariable => Some(Construct::Variable),
            Tool::MakeOwnValue(_) => Some(Construct::OwnValue),
            Tool::MakeList => Some(Construct::List),
            Tool::MakeFunction => Some(Construct::Def),
            _ => None,
        };
        leads.everyday.extend(
            made.into_iter().flat_map(|made| words(&Topic::Construct(made).everyday_words())),
        );
        for row in tool.unlocks() {
            let Self { own, everyday, .. } = Self::of_topic(&Topic::Command(row.op));
            let gaps = row.params.iter().map(|param| param.name).chain(["subject"]);
            let blanks: Vec<_> = gaps.map(|gap| (gap, Filling::Text(""))).collect();
            let face = words(&find(&format!("block-{}", row.key()), &blanks).unwrap_or_default());
            leads.slots.extend(own.into_iter().chain(everyday).chain(face));
        }
        leads
    }

    fn add_row(&mut self, row: &Command) {
        // As it is typed, which is the same in every language.
        self.everyday.extend(words(row.name));
        for param in row.params.iter().filter(|param| !param.optional || param.name != "ease") {
            if let Takes::Choice(choice) = param.takes {
                let labels = choice.words().iter().map(|word| choice_label(choice, word));
                self.slots.extend(labels.flat_map(|label| words(&label)));
            }
        }
    }

    fn add_pieces(&mut self, pieces: &[Piece]) {
        for piece in pieces {
            match piece.look {
                Look::Word => self.own.extend(words(&piece.text)),
                Look::Subtitle | Look::Menu => self.everyday.extend(words(&piece.text)),
                _ => self.slots.extend(words(&piece.text)),
            }
            let mut inner = Self::default();
            inner.add_pieces(&piece.inner);
            self.slots.extend([inner.own, inner.everyday, inner.slots].concat());
        }
    }

    /// `None` if no word fits.
    fn score(&self, terms: &[String]) -> Option<Score> {
        let mut fits: Vec<_> = terms.iter().filter_map(|term| self.fit(term)).collect();
        fits.sort_unstable_by(|a, b| b.cmp(a));
        (!fits.is_empty()).then_some((fits.len(), fits))
    }

    fn fit(&self, term: &str) -> Option<Fit> {
        let is_long = term.chars().count() >= LEAST_GUESSED_LETTERS;
        let has = |words: &[String]| words.iter().any(|word| word == term);
        // Chinese has no spaces, so a word may begin anywhere in a run of letters.
        let is_unspaced = term.starts_with(|first| ('\u{2e80}'..='\u{9fff}').contains(&first));
        let begins = |word: &String| word.starts_with(term) || is_unspaced && word.contains(term);
        let starts = |words: &[String]| words.iter().any(begins);
        // One slip of the fingers, or an ending such as "jumping".
        let is_near = |word: &String| {
            strsim::osa_distance(word, term) == 1
                || word.chars().count() >= LEAST_GUESSED_LETTERS && term.starts_with(word.as_str())
        };
        let tests: [(Fit, &dyn Fn() -> bool); 7] = [
            (Fit::Name, &|| self.own.first().is_some_and(|name| name == term)),
            (Fit::Whole, &|| has(&self.own) || has(&self.everyday)),
            (Fit::StartsOwn, &|| starts(&self.own)),
            (Fit::StartsEveryday, &|| starts(&self.everyday)),
            (Fit::InSlot, &|| starts(&self.slots)),
            (Fit::Misspelt, &|| is_long && self.own.iter().chain(&self.everyday).any(is_near)),
            (Fit::InHelp, &|| is_long && starts(&self.help)),
        ];
        tests.into_iter().find(|(_, passes)| passes()).map(|(fit, _)| fit)
    }
}

/// Runs of letters and digits, and runs of symbols, in lower case and without accents.
fn words(text: &str) -> Vec<String> {
    let apart = normalize(text, Form::Nfkd);
    let plain = apart.chars().filter(|&letter| !is_accent(letter));
    let letters: Vec<_> = plain.flat_map(char::to_lowercase).collect();
    let is_break =
        |letter: &char| letter.is_whitespace() || ",.;:_'’“”\"«»()?¿¡…、。،؟⟦⟧".contains(*letter);
    letters
        .split(is_break)
        .flat_map(|run| run.chunk_by(|a, b| a.is_alphanumeric() == b.is_alphanumeric()))
        .map(|word| word.iter().collect())
        .collect()
}
