//! Random programs of whole numbers, text and lists print what CPython prints, and fail where it
//! fails. They keep to what the two languages share, as `docs/students/python.md` gives it.
#![cfg(test)]

mod common;

use std::io::Write as _;
use std::process::{Command, Stdio};

use rand_core::{RngCore as _, SeedableRng as _};
use rand_pcg::Pcg32;
use runaway_runtime::Outcome;

const PROGRAMS: u64 = 1500;

/// Runs each program of a JSON list, and gives a list of what they printed.
const HOST: &str = "\
import contextlib, io, json, sys
printed = []
for source in json.load(sys.stdin):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        code = compile(source, 'program', 'exec')
        try:
            exec(code, {})
        except (IndexError, ValueError, ZeroDivisionError):
            print('failed')
    printed.append(out.getvalue())
json.dump(printed, sys.stdout)";

const START: &str = r#"a = 3
b = -7
s = "  Héllo, wörld "
t = "a b  a,b"
xs = [4, -1, 4, 9]
ys = xs
def mix(n, by=2, word="é"):
    """Counts its calls."""
    global a
    a += 1
    if n % by == 0:
        return n // by + len(word)
    return n * by
"#;

/// Each symbol's forms, with the ones that end a nest first. `<N>` is a number, `<T>` a text, `<L>`
/// a list of numbers, `<W>` a list of texts, `<B>` a test, `<I>` a small number and `<S>` a line.
/// Whatever is stored is cut down to size, so that no number outgrows a float's whole numbers.
const GRAMMAR: [(char, usize, &[&str]); 7] = [
    ('I', 9, &["0", "1", "2", "3", "-1", "-2", "-3", "5", "-9"]),
    (
        'N',
        6,
        &[
            "a",
            "b",
            "<I>",
            "<I>",
            "17",
            "-100",
            "<N> + <N>",
            "<N> - <N>",
            "(<N>) * <I>",
            "<I> * <N>",
            "(<N>) // (<N>)",
            "<N> // 3",
            "(<N>) % (<N>)",
            "<N> % -4",
            "-(<N>)",
            "-<I> ** 2",
            "((<N>) % 9) ** 3",
            "2 ** 3 ** 2",
            "abs(<N>)",
            "min(<N>, <N>)",
            "max(<L>)",
            "len(<T>)",
            "len(<L>)",
            "len(<W>)",
            "sum(<L>)",
            "(<L>)[<I>]",
            "(<L>).count(<N>)",
            "xs.index(xs[<I>])",
            "(<T>).count(<T>)",
            "t.index(t[<I>:])",
            "int(str(<N>))",
            "int(\" -12 \")",
            "int(<B>)",
            "mix(<N>)",
            "mix(<N>, 3)",
            "mix(<N>, word=<T>)",
            "ys.pop()",
            "xs.pop(<I>)",
        ],
    ),
    (
        'T',
        6,
        &[
            "s",
            "t",
            "\"a\"",
            "'b'",
            "\"\"",
            "\"Straße \"",
            "<T> + <T>",
            "(<T>) * <I>",
            "2 * (<T>)",
            "(<T>)[<I>]",
            "(<T>)[<I>:]",
            "(<T>)[:<N>]",
            "(<T>)[<I>:<I>]",
            "(<T>).upper()",
            "(<T>).lower()",
            "(<T>).strip()",
            "(<T>).replace(<T>, <T>)",
            "(<T>).join(<W>)",
            "\"-\".join(<T>)",
            "str(<N>)",
            "str(<L>)",
            "f\"{a} {{and}} {xs[:2]}{s[<I>:]}{b * <I>}\"",
            "(<W>)[<I>]",
        ],
    ),
    (
        'W',
        2,
        &[
            "t.split()",
            "[s, t]",
            "(<T>).split()",
            "(<T>).split(<T>)",
            "(<T>).split(\",\")",
            "sorted(<W>)",
            "[<T>] + <W>",
        ],
    ),
    (
        'L',
        3,
        &[
            "xs",
            "ys",
            "[2, 0]",
            "[<N>, <N>, <N>]",
            "<L> + <L>",
            "(<L>) * <I>",
            "(<L>)[<I>:]",
            "(<L>)[:<I>]",
            "(<L>)[<I>:<N>]",
            "(<L>)[:]",
            "sorted(<L>)",
            "sorted(<L>, reverse=True)",
            "sorted(range(<I>, <I>, <I>))",
            "(<L>).copy()",
        ],
    ),
    (
        'B',
        2,
        &[
            "a > b",
            "s == t",
            "<N> < <N>",
            "<N> <= <N> < <N>",
            "<N> == <N>",
            "<N> != <N>",
            "<T> < <T>",
            "<T> == <T>",
            "<L> == <L>",
            "<N> in <L>",
            "<N> not in <L>",
            "<T> in <T>",
            "<T> not in <W>",
            "not <B>",
            "<B> and <B>",
            "<B> or <B>",
        ],
    ),
    (
        'S',
        20,
        &[
            "print(<N>)",
            "print(<T>)",
            "print(<L>)",
            "print(<N>, <T>, <L>)",
            "print()",
            "a = (<N>) % 1000",
            "b = (<N>) % 100 - 50",
            "a += <I>",
            "b -= len(<T>)",
            "b *= -1",
            "a //= 2",
            "s = (<T>)[:20]",
            "t += (<T>)[:2]",
            "xs = (<L>)[:8]",
            "ys = xs",
            "xs.append((<N>) % 50)",
            "ys.insert(<N>, <I>)",
            "xs.remove(xs[<I>])",
            "xs[<I>] = (<N>) % 9",
            "ys[-1] += 1",
            "if <B>:\n <S>\n <S>",
            "if <B>:\n <S>\nelif <B>:\n <S>\nelse:\n <S>",
            "for n in range(<I>, <I>):\n print(n)\n <S>",
            "for n in range(6, <I>, -2):\n if <B>:\n  continue\n print(n)",
            "for letter in (<T>)[:4]:\n print(letter)\n <S>",
            "for n in (<L>)[:3]:\n <S>\n if <B>:\n  break",
            "for n in reversed((<L>)[:3]):\n print(n)",
            "b = 0\nwhile b < 5:\n b += 1\n if b % 2 == 0:\n  continue\n print(b)",
        ],
    ),
];

/// `form`, with each of its symbols written out to `depth` at most.
fn expand(form: &str, depth: u32, random: &mut Pcg32) -> String {
    let found =
        GRAMMAR.iter().filter_map(|rule| Some((form.find(&format!("<{}>", rule.0))?, rule)));
    let Some((at, &(_, endings, forms))) = found.min_by_key(|&(at, _)| at) else {
        return form.to_owned();
    };
    let count = if depth == 0 { endings } else { forms.len() };
    let chosen = forms[random.next_u32() as usize % count];
    let indent = if form[..at].ends_with("\n ") { "\n " } else { "\n" };
    let own = expand(chosen, depth.saturating_sub(1), random).replace('\n', indent);
    format!("{}{own}{}", &form[..at], expand(&form[at + 3..], depth, random))
}

fn ours(source: &str) -> String {
    let run = common::story::played(source, []);
    let mut printed: String =
        run.journal().output().iter().map(|line| line.to_string() + "\n").collect();
    if run.outcome() != Some(&Outcome::Finished) {
        printed += "failed\n";
    }
    printed
}

fn cpythons(sources: &[String]) -> Vec<String> {
    let mut python = Command::new("python3")
        .args(["-X", "utf8", "-c", HOST])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("python3 should be installed");
    python.stdin.take().unwrap().write_all(&serde_json::to_vec(sources).unwrap()).unwrap();
    serde_json::from_slice(&python.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn random_programs_print_what_cpython_prints() {
    let body = "<S>\n".repeat(8) + "print(a, b, s, t, xs, ys)\n";
    let program = |seed| START.to_owned() + &expand(&body, 4, &mut Pcg32::seed_from_u64(seed));
    let sources: Vec<_> = (0..PROGRAMS).map(program).collect();
    let wanted = cpythons(&sources);
    for (source, wanted) in sources.iter().zip(&wanted) {
        assert_eq!(&ours(source), wanted, "\n{source}");
    }
    let whole = wanted.iter().filter(|printed| !printed.ends_with("failed\n")).count() as u64;
    assert!((PROGRAMS / 3..PROGRAMS).contains(&whole), "{whole} ran to their end");
}
