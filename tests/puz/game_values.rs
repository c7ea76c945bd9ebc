//! Game values in scripts: their text, operators, files and errors.

use crate::support::{Folder, eval};

#[test]
fn they_print_as_in_the_books() {
    eval(
        r#"
        let texts = ['{|}', '{|-1}', '{0|1}', '{0|0}', '{0,*|*,0}', '{1|1}', '±1', '{2|0||0}', '{0|*}']
        print(map(texts, game_value))
        let up = game_value("^")
        print("{up + up} {3 * up + game_value('*')} {-up}", str(game_value(-0.75)), type(up))
        show(up)
        "#,
    )
    .prints("[0, -2, 1/2, *, *2, 1*, {1|-1}, {{2|0}|0}, ↑]\n⇑ ↑3* ↓ -3/4 game value\n↑\n");
}

#[test]
fn they_add_and_compare_with_each_other_and_with_numbers() {
    eval(
        r#"
        let [star, up, half, switch] = map(['*', '↑', '1/2', '{1|-1}'], game_value)
        assert star + star == 0 and 0 == switch - switch and -switch == switch
        assert half == 1/2 and 0.5 == half and half != 1/3 and half > 1/3 and half * 2 == 1
        assert up > 0 and 0 < up and up < 2^-60 and up >= up and 1 - up < 1 and -2 * up == -up - up
        assert not (star < 0 or star <= 0 or star > 0 or star >= 0 or star == 0) and star != 0
        assert not (0 < star or 0 <= star or 0 > star or 0 >= star or up > star)
        assert switch + 1 == game_value('{2|0}') and 10^30 * switch == 0
        assert sum([star, up, 1, up, half]) == game_value('3/2⇑*')
        assert sort([1, up, -up, half, 0]) == [-up, 0, up, 1/2, 1] and max(star, 1) == 1
        assert game_value(10^40) + star - 10^40 == star and game_value(up) == up
        assert type(int(half + half)) == "int" and str(float(half)) == "0.5"
        assert star != "*" and star != none
        "#,
    )
    .prints("");
}

#[test]
fn one_that_equals_a_number_is_the_same_key_and_element() {
    eval(
        r#"
        let numbers = [0, -3, 1/2, 2^70, 2^-80]
        for n in numbers {
            let v = game_value(n)
            assert {(n): 1}[v] == 1 and {(v): 1}[n] == 1 and {([v]): 1}[[n]] == 1
            assert v in numbers and n in [v]
        }
        assert game_value(2) in 1..3 and game_value('*') not in 0..3
        assert {(game_value('*2')): 1}[game_value('*') + game_value('*3')] == 1
        assert game_value(2^60) + 1/2 != 2^60 + 0.5
        "#,
    )
    .prints("");
}

#[test]
fn an_impartial_game_is_worth_its_nimber() {
    eval("print(game_value(spots(2)), game_value(spots(3), timeout: 60))").prints("0 *\n");
    eval("game_value(spots(2, misere: true))").fails(1, "a misère game has no game value");
    eval("game_value(board(3))").fails(1, "`game_value` does not work on");
}

#[test]
fn files_have_the_printed_text() {
    let folder = Folder::new();
    let code = r#"
        let values = map(['-1/2', '↑*', '{1,1*|-1}'], game_value)
        save(values, "v.json")
        save([values], "v.csv")
        assert map(load("v.json"), game_value) == values
        assert map(load("v.csv")[0], game_value) == values
    "#;
    folder.puz(&["-e", code]).prints("");
    assert_eq!(folder.read("v.json").trim(), r#"["-1/2","↑*","{1,1*|-1}"]"#);
    assert_eq!(folder.read("v.csv").trim(), r#"-1/2,↑*,"{1,1*|-1}""#);
}

#[test]
fn mistakes_are_named() {
    for (code, complaint) in [
        ("game_value('{↑|x}')", "at character 4, `x` does not belong here"),
        ("game_value(1/3)", "0.3333333333333333 is no game value"),
        ("game_value('*') + 0.1", "must be a power of two"),
        ("game_value('*') * 0.5", "the game value * and the float 0.5 have no product"),
        ("game_value('*') / 2", "`/` does not work on a game value"),
        ("game_value('*') < 'a'", "have no order"),
        ("sort([0, game_value('*')])", "are confused"),
        ("max(game_value('±1'), 1)", "are confused"),
        ("float(game_value('*'))", "* is not a number"),
        ("mean([game_value('*')])", "numbers to add up"),
        ("game_value([1])", "a game, a number or a game value as text"),
    ] {
        eval(code).fails(1, complaint);
    }
}

#[test]
fn braces_in_double_quotes_get_advice() {
    for text in ["{1|-1}", "{{2|0}|0}", "{0,*|0}", "{|}", "{↑|0}", "{2|1||0}"] {
        eval(&format!("game_value(\"{text}\")")).fails(1, "put a game value in single quotes");
    }
}

#[test]
fn endless_work_meets_a_limit() {
    eval("game_value('±1') + 10^9 * game_value('^')").fails(3, "moves in a row");
}
