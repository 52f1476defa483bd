#![cfg(test)]

use expect_test::{Expect, expect};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use runaway_model::Library;
use runaway_program::text::{lines, parse, print, print_laid_out};
use runaway_program::*;

fn name() -> impl Strategy<Value = Name> {
    prop::sample::select(vec![
        "a",
        "Zoë",
        "шаги",
        "_x1",
        "add",
        "on",
        "time",
        "left",
        "e5",
        "f",
        "as",
        "global",
        "meanwhile",
        "continue",
    ])
    .prop_map(Name::new)
}

fn comment() -> impl Strategy<Value = String> {
    "[^\r\n\0]{0,8}".prop_map(|text| text.trim_end().to_owned())
}

fn arguments(value: impl Strategy<Value = Expr>) -> impl Strategy<Value = Vec<Argument>> {
    prop::collection::vec(
        (prop::option::of(name()), value).prop_map(|(keyword, value)| Argument { keyword, value }),
        0..3,
    )
}

fn value() -> BoxedStrategy<Expr> {
    use prop::num::f64::{NEGATIVE, NORMAL, POSITIVE, SUBNORMAL};
    let leaf = prop_oneof![
        Just(Expr::EMPTY),
        (-9..9_i8).prop_map(|whole| Expr::number(whole.into())),
        (POSITIVE | NEGATIVE | NORMAL | SUBNORMAL).prop_map(Expr::number),
        "(?s).{0,6}|[\"'“”‘’\\\\#u0 ]{0,6}".prop_map(|text| Expr::text(&text)),
        any::<bool>().prop_map(|truth| ExprKind::Bool(truth).into()),
        name().prop_map(Expr::name),
    ];
    let nested = leaf.prop_recursive(4, 24, 3, |inner| {
        let links = prop::collection::vec(
            (prop::sample::select(Operator::ALL.to_vec()), inner.clone()),
            1..4,
        );
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3)
                .prop_map(|items| ExprKind::List(items).into()),
            (inner.clone(), name()).prop_map(|(base, name)| base.member([name])),
            [inner.clone(), inner.clone()].prop_map(|both| ExprKind::Index(Box::new(both)).into()),
            (inner.clone(), prop::option::of(inner.clone()), prop::option::of(inner.clone()))
                .prop_map(
                    |(whole, from, to)| ExprKind::Slice(Box::new(Slice { whole, from, to })).into()
                ),
            prop::collection::vec(inner.clone(), 0..4)
                .prop_map(|pieces| ExprKind::Format(pieces).into()),
            (prop::option::of(inner.clone()), name(), arguments(inner.clone()))
                .prop_map(|(subject, name, arguments)| Expr::call(subject, name, arguments)),
            (inner.clone(), any::<bool>()).prop_map(|(value, not)| value.unary(if not {
                Unary::Not
            } else {
                Unary::Negate
            })),
            (inner, links).prop_map(|(first, mut rest)| {
                let precedence = rest[0].0.precedence();
                rest.retain(|(operator, _)| operator.precedence() == precedence);
                ExprKind::Chain(Box::new(first), rest).into()
            }),
        ]
    });
    nested.boxed()
}

fn line(statement: impl Strategy<Value = Statement>) -> impl Strategy<Value = Block> {
    (statement, prop::bool::weighted(0.1), prop::option::weighted(0.2, comment())).prop_map(
        |(statement, off, note)| Block {
            line: Line { off, statement, note },
            ..Statement::Break.into()
        },
    )
}

fn block() -> impl Strategy<Value = Block> {
    let target = prop_oneof![
        name().prop_map(Expr::name),
        (value(), name()).prop_map(|(owner, name)| owner.member([name])),
        [value(), value()].prop_map(|both| ExprKind::Index(Box::new(both)).into())
    ];
    let row = (
        prop::sample::select(
            table::callables(true).chain(table::callables(false)).collect::<Vec<_>>(),
        ),
        value(),
    );
    let from_table = row.prop_map(|(row, subject)| {
        let mut call = row.starter((row.subject != table::Subject::None).then_some(subject));
        for param in row.params.iter().filter(|param| param.optional) {
            *call.step_mut(&Step::Keyword(param.name.into())).unwrap() = param.preset_value();
        }
        Statement::Do(call)
    });
    let simple =
        prop_oneof![
            from_table,
            Just(Statement::Break),
            Just(Statement::Continue),
            prop::collection::vec(name(), 1..3).prop_map(Statement::Global),
            prop::option::of(value()).prop_map(Statement::Return),
            (name(), name(), arguments(value()))
                .prop_map(|(name, model, settings)| Statement::Add { name, model, settings }),
            (name(), value()).prop_map(|(name, value)| Statement::Local { name, value }),
            (target, prop::sample::select(Assign::ALL.to_vec()), value())
                .prop_map(|(target, how, value)| Statement::Set { target, how, value }),
            (prop::option::of(value()), name(), arguments(value())).prop_map(
                |(subject, name, arguments)| Statement::Do(Expr::call(subject, name, arguments))
            ),
        ];
    let remark = comment().prop_map(|text| Statement::Comment(text).into());
    prop_oneof![3 => line(simple), 1 => remark].prop_recursive(4, 24, 3, |inner| {
        let parameter = (name(), prop::option::of(name()), prop::option::of(value()))
            .prop_map(|(name, kind, default)| Parameter { name, kind, default });
        let holder = prop_oneof![
            prop::sample::select(vec![
                Statement::Iterative,
                Statement::Simultaneous,
                Statement::Forever,
                Statement::Meanwhile
            ]),
            value().prop_map(Statement::While),
            name().prop_map(Statement::Place),
            value().prop_map(Statement::Repeat),
            (any::<bool>(), name(), value()).prop_map(|(simultaneous, variable, list)| {
                Statement::For { simultaneous, variable, list }
            }),
            (name(), prop::collection::vec(parameter, 0..3))
                .prop_map(|(name, parameters)| Statement::Def { name, parameters }),
            (name(), arguments(value()), prop::option::of(name())).prop_map(
                |(name, arguments, it)| Statement::On(Expr::call(None, name, arguments), it)
            ),
        ];
        let with_body = |statement: BoxedStrategy<Statement>| {
            (line(statement), prop::collection::vec(inner.clone(), 0..3))
                .prop_map(|(block, body)| Block { body, ..block })
        };
        let elifs =
            prop::collection::vec(with_body(value().prop_map(Statement::Elif).boxed()), 0..2);
        let choice = (
            with_body(value().prop_map(Statement::If).boxed()),
            elifs,
            prop::option::of(with_body(Just(Statement::Else).boxed())),
        );
        let choice = choice.prop_map(|(block, elifs, last)| Block {
            arms: elifs.into_iter().chain(last).collect(),
            ..block
        });
        prop_oneof![3 => with_body(holder.boxed()), 1 => choice]
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::with_cases(1000)
    })]

    #[test]
    fn printing_then_parsing_gives_any_program_back(
        blocks in prop::collection::vec(block(), 0..5),
    ) {
        let mut program = Program { blocks };
        let text = print(&program);
        let mut parsed = parse(&text);
        prop_assert_eq!(&parsed.errors, &[], "{}", text);
        prop_assert_eq!(program.renumber(), parsed.program.renumber());
        prop_assert_eq!(&parsed.program, &program, "{}", text);
        prop_assert_eq!(print(&parsed.program), text);
    }

    #[test]
    fn no_layout_changes_what_a_program_says(
        blocks in prop::collection::vec(block(), 0..5),
        order in Just((1..=9_u64).collect::<Vec<_>>()).prop_shuffle(),
    ) {
        // Edits can leave any block with the layout that another was typed with.
        let typed = parse("if a:\n pass # on\n # after\n# out\nelse:\n\n f(\n1)\n\n\n# last\n");
        let mut program = Program { blocks };
        program.renumber();
        let ids: Vec<_> = typed.program.walk().map(|block| block.id).collect();
        let ids = ids.into_iter().cycle();
        let layout = typed.layout.renumbered(ids.zip(order.into_iter().map(BlockId)));
        let printed = print_laid_out(&program.blocks, &layout);
        let mut parsed = parse(&printed.text);
        prop_assert_eq!(&parsed.errors, &[], "{}", printed.text);
        let lines: Vec<_> = parsed.program.walk().map(|block| block.id.0).collect();
        prop_assert_eq!(lines, printed.line_numbers);
        parsed.program.renumber();
        prop_assert_eq!(&parsed.program, &program, "{}", printed.text);
    }
}

fn report(source: &str) -> String {
    let parsed = parse(source);
    let library = Library::default();
    let found = check_text(&parsed, &Declarations::of(&parsed.program, &library), &library);
    let place = |fault: &Diagnostic| {
        fault.place(lines(source).skip(fault.block.0 as usize - 1)).1.start + 1
    };
    found.iter().map(|fault| format!("{}:{} {fault}\n", fault.block.0, place(fault))).collect()
}

fn check_report(source: &str, expected: Expect) {
    expected.assert_eq(&report(source));
}

#[test]
fn text_as_people_type_it_reads_as_the_clean_form() {
    let clean = "# top\nif x < -1:\n    print(\"don’t\")\n    # inner\nelse:\n    pass\n";
    for typed in [
        "\u{feff}# top\r\nIF x<−1 :  \r\n\tprint(“don’t”)\r\n\r\n# inner\r\nElse:\r\n\tPASS",
        "  # top\n  if\u{a0}x < - 1:\n   \u{a0}print( ‘don’t’, )\n        # \
             inner\n  else:\n    pass\n",
        "# top\rif x < -1:\r print(\"don’t”)\r # inner\relse:\r pass\r",
    ] {
        let parsed = parse(typed);
        assert_eq!((parsed.errors, print(&parsed.program).as_str()), (vec![], clean), "{typed:?}");
    }
}

#[test]
fn other_keyboards_read_as_the_clean_form_but_not_inside_quotes_or_comments() {
    for (typed, clean) in [
        ("x ＝ ３．５ ＋ ۱۲ － ५", "x = 3.5 + 12 - 5"),
        ("f（٣٫٥، 𝟡、【1】）", "f(3.5, 9, [1])"),
        ("x ＋＝ ７ ٪ ２ ＃ （３）", "x += 7 % 2  # （３）"),
        ("a。yaw(-90°, 45º, 1e2°)", "a.yaw(-90, 45, 100)"),
        ("f(«\u{a0}où ?\u{202f}», 「３，」, 『「a」』)", "f(\"où ?\", \"３，\", \"「a」\")"),
        ("f( # one\n  1,\n\n[2\n, 3]) # two", "f(1, [2, 3])  # one # two"),
        ("x٣ = 1", "x٣ = 1"),
    ] {
        let parsed = parse(typed);
        assert_eq!((parsed.errors, print(&parsed.program).trim_end()), (vec![], clean), "{typed}");
    }
    assert_eq!(report("cafe\u{301} = 1\nprint(CAFÉ)\nｘ = 2\nprint(x)"), "");
}

#[test]
fn a_bracket_that_is_never_closed_spoils_only_its_own_line() {
    let parsed = parse("f(1\nx = [\n    2,\n]\ng(3) + h(\nwait(4)\n");
    assert_eq!(parsed.errors.iter().map(|error| error.block.0).collect::<Vec<_>>(), [1, 5]);
    assert_eq!(print(&parsed.program), "x = [2]\nwait(4)\n");
}

#[test]
fn a_fault_in_a_broken_line_is_placed_on_its_own_piece() {
    let source = "x = [\n    1,\n    2 3,\n]";
    assert_eq!(parse(source).errors[0].place(lines(source)), (2, 6..7));
}

#[test]
fn blank_lines_comments_and_breaks_are_printed_where_they_were_typed() {
    let source = "\
add a = crate()
x = [
    1,  # one

    2,
]


if x:
    wait(1)

#    wait(2)
    wait(3)
# otherwise
elif y:
    # before
    pass
    # after

else:
    pass  # nothing

def f():
    g(1,
      2)
";
    let parsed = parse(source);
    assert_eq!(print_laid_out(&parsed.program.blocks, &parsed.layout).text, source);
}

#[test]
fn every_fault_of_the_text_is_reported_once() {
    let source = "\
repat 3:
    wait(0,05)
if x = 1:
    break
else
    y = -0,5
def f(a b):
    return a
f(y)
print(\"hi)
while true:
wait(1e999)
    wait(1)
for = 3
";
    check_report(
        source,
        expect![[r#"
        1:1 A line cannot start with "repat" like this. Did you mean repeat?
        2:10 Write decimals with a point, not a comma: 0.05
        3:6 To ask if two things are equal, write == with two signs.
        4:5 break leaves a loop, but this one is not inside a loop.
        5:5 ":" is missing here.
        6:11 Write decimals with a point, not a comma: -0.5
        7:9 b does not belong here. Is a comma or a bracket missing?
        10:7 This text has no quote mark at its end.
        11:1 This block needs lines under it, moved in by four spaces. Write pass to leave it empty.
        12:6 This number is too big.
        13:5 This line is moved in, but the line above it does not end in a colon.
        14:1 "for" is one of Runaway's own words, so it cannot be a name.
    "#]],
    );
}

#[test]
fn the_checks_speak_plainly_and_suggest_the_nearest_name() {
    let source = "\
score = 0
scroe += 1
prnt(score)
wait(\"long\")
x = wait(1)
wait(?)
send(\"og\")
score.append(1)
on message(\"go\"):
    return
def f(n: number):
    forever:
        simultaneous:
            break
f(\"a\")
f()
on key(\"spcae\"):
    pass
";
    check_report(
        source,
        expect![[r#"
            2:1 Nothing here is called scroe. Did you mean score?
            3:1 There is no function called prnt. Did you mean print?
            4:6 This needs a number, but it got some text.
            5:5 wait does not give a value back, so it cannot fill a slot.
            6:6 This slot is empty. Fill it in.
            7:6 Nothing is waiting for the message "og". Did you mean go?
            10:5 return ends a function, but this one is not inside a function.
            14:13 break cannot leave a loop from inside a simultaneous block.
            15:3 f needs a number here, but this is some text.
            16:1 f needs a value for n.
            17:8 "spcae" is not a key. Choose from a letter, a digit, space, enter, left, right, up and down. Did you mean space?
        "#]],
    );
}

#[test]
fn limits_are_refused_by_name_without_overflowing_the_stack() {
    let nested = |depth: usize| {
        (0..depth).map(|level| format!("{}iterative:\n", " ".repeat(level))).collect::<String>()
            + &" ".repeat(depth)
            + "pass"
    };
    let wrapped = |open: &str, close: &str, depth: usize| {
        format!("a = [1]\nx = {}a{}", open.repeat(depth), close.repeat(depth))
    };
    assert_eq!(
        report(&nested(100))
            + &report(&wrapped("(", ")", 100))
            + &report(&wrapped("", " + a", 100_000)),
        ""
    );
    let too_deep =
        [("(", ")"), ("[", "]"), ("not ", ""), ("-", ""), ("", "[0]"), ("", ".f()"), ("abs(", ")")]
            .map(|(open, close)| wrapped(open, close, 50_000));
    for source in too_deep.iter().chain([&nested(101), &nested(3000), &wrapped("(", ")", 101)]) {
        let said = report(source);
        assert!(said.lines().count() == 1 && said.contains("100 levels"), "{said}");
    }
    assert_eq!(report(&"stop()\n".repeat(100_000)), "");
    assert!(report(&"stop()\n".repeat(100_001)).contains("100,000 blocks"));
}

#[test]
fn python_that_we_lack_is_told_what_to_write() {
    for (source, advice) in [
        ("import random", "Leave this line out"),
        ("from math import sqrt", "Leave this line out"),
        ("n = random.randint(1, 6)", "random(1, 6)"),
        ("n = math.sqrt(2)", "sqrt(2)"),
        ("time.sleep(1)", "wait(1)"),
        ("class Dog:\n pass", "ada.lives = 3"),
        ("try:\n pass\nexcept ValueError:\n pass", "ask_number"),
        ("n = None", "Use false"),
        ("ages = {\"ada\": 3}", "two lists"),
        ("a, b = 1, 2", "one variable on each line"),
        ("a = b = 1", "one variable on each line"),
        ("p = (1, 2)", "[1, 2]"),
        ("n = [k * k for k in range(3)]", "append"),
        ("n = 1 if true else 2", "\"else\" block"),
        ("for i, k in enumerate([1]):\n pass", "range(len(things))"),
        ("n = [2, 1]\nn.sort()", "sorted(things)"),
        ("n = \"abc\"[::-1]", "reversed"),
        ("print(\"a\", end=\"\")", "one line"),
        ("print \"a\"", "brackets"),
        ("print(f\"{1:.2f}\")", "round(n, 2)"),
        ("print(\"{}\".format(1))", "f\"Score"),
        ("print(\"%d\" % 1)", "f\"Score"),
        ("n = 1\nn++", "n += 1"),
        ("n = 1\nif n is 1:\n pass", "=="),
        ("f = lambda n: n", "def"),
        ("n: int = 1", "type hint"),
        ("if __name__ == \"__main__\":\n pass", "press Play"),
    ] {
        let told = report(source);
        assert!(
            told.lines().next().is_some_and(|first| first.contains(advice)),
            "{source}\n{told}"
        );
    }
}

#[test]
fn the_new_words_are_still_free_as_names() {
    let source = "meanwhile = 1\nglobal = 2\ncontinue = 3\nas = 4\nf = 5\npointer = 6\npi = 7\nimport = 8\n\
        def ask(sum):\n return sum\nprint(meanwhile + global + continue + as + f + pointer + pi + ask(import))";
    assert_eq!(report(source), "");
}

#[test]
fn likely_mistakes_get_a_warning_and_their_mended_forms_do_not() {
    for (wrong, right, words) in [
        (
            "def f(n):\n m = n\n f(n - 1)\n print(m)",
            "def f(n):\n local m = n\n f(n - 1)\n print(m)",
            "Make it local",
        ),
        ("print(ask(\"?\") == 4)", "print(ask_number(\"?\") == 4)", "text with a number"),
        ("print(random(0.0, 1.0))", "print(random(0, 1))", "only whole numbers"),
        (
            "on button(\"Go\"):\n pass",
            "show_button(\"Go\")\non button(\"Go\"):\n pass",
            "show_button",
        ),
    ] {
        assert!(report(wrong).contains(words), "{wrong}\n{}", report(wrong));
        assert_eq!(report(right), "");
    }
}

#[test]
fn lines_after_a_copy_has_removed_itself_are_flagged() {
    let source = "\
b = 0
on copy(b) as it:
    if time > 1:
        it.remove()
        restart()
    meanwhile:
        it.remove()
        print(1)
    it.remove()
    # The end
on click(b) as it:
    it.remove()
    print(2)
";
    check_report(
        source,
        expect![[r#"
            5:9 This never runs: the script of a copy ends when the copy is removed. Put it before it.remove().
        "#]],
    );
}

#[test]
fn a_python_method_with_a_commands_name_is_not_taken_for_the_command() {
    check_report(
        "print(\"abc\".title())\n",
        expect![[r#"
            1:13 Write word[0].upper() + word[1:].
        "#]],
    );
}

#[test]
fn places_hold_only_settings_and_are_known_by_name() {
    let source = "\
place park:
    add oak = box(copies=[[1, 2], [3]])
    wait(1)
    scene(sky=night)
    scene(sky=day)
place park:
    add b = box()
if time > 1:
    place cave:
        add c = box()
go_to(prak)
on arrive(moon):
    wait(1)
";
    check_report(
        source,
        expect![[r#"
        2:5 There is no model called box.
        2:26 Write where each copy is, from the first one, as in copies=[[2, 0], [4, 1]]. Each is x and z, or else x, y, z, a yaw and a size.
        3:5 A place holds only add lines and one scene line. For what should happen there, use on arrive.
        5:5 There is a scene line already. To change the scene while it runs, use sky, ground, weather or fog.
        6:1 The name park is used already. Choose another.
        7:5 There is no model called box.
        9:5 "place" cannot go inside another block. Move it out to the top level.
        10:9 There is no model called box.
        11:7 There is no place called prak. Did you mean park?
        12:11 There is no place called moon.
    "#]],
    );
}
