//! The words in the name of a bone or a part, however it is written.

/// What is worn or carried, lies on the face, or only steers other bones.
const NOT_OF_THE_BODY: &str = "hair bang ponytail braid hat helmet crown horn antenna ear eye jaw \
    nose tongue teeth skirt cape cloak coat sleeve armor armour tail weapon sword shield wheel \
    tyre tire door ik pole target";

pub struct Words {
    /// In lower case: each word and each two in a row, also without a side or a plural.
    terms: Vec<String>,
    /// 1 if it says left, and −1 if it says right.
    pub side: i8,
}

/// `l`, `upper` and `arm`, for `LUpperArm.001`.
fn split(name: &str) -> Vec<String> {
    let letters: Vec<_> = name.chars().collect();
    let mut spaced = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let follows_small = at > 0 && letters[at - 1].is_lowercase();
        let leads_small = letters.get(at + 1).is_some_and(|next| next.is_lowercase());
        if !letter.is_alphabetic() || letter.is_uppercase() && (follows_small || leads_small) {
            spaced.push(' ');
        }
        if letter.is_alphabetic() {
            spaced.extend(letter.to_lowercase());
        }
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

impl Words {
    pub fn of(name: &str) -> Self {
        let words = split(name);
        let pairs = words.windows(2).map(<[String]>::concat);
        let mut terms = Vec::new();
        for term in words.iter().cloned().chain(pairs) {
            let starts = ["left", "right", "l", "r"].map(|side| term.strip_prefix(side));
            let ends = ["left", "right", "s"].map(|end| term.strip_suffix(end));
            terms.extend(starts.into_iter().chain(ends).flatten().map(str::to_owned));
            terms.push(term);
        }
        // `rear` is not `r` and `ear`.
        terms.retain(|term| term != "ear" || !words.iter().any(|word| word == "rear"));
        let says = |side: &str| {
            let is_it = |word: &String| {
                *word == side[..1] || word.starts_with(side) || word.ends_with(side)
            };
            i8::from(words.iter().any(is_it))
        };
        Self { terms, side: says("left") - says("right") }
    }

    /// `words` has spaces between them.
    pub fn has_any(&self, words: &str) -> bool {
        words.split_whitespace().any(|word| self.terms.iter().any(|term| term == word))
    }

    pub fn is_of_the_body(&self) -> bool {
        !self.has_any(NOT_OF_THE_BODY)
    }
}
