//! The rules of the style, one by one.

use super::formatted;

/// In both, `LONG` stands for a name of 40 letters.
#[track_caller]
fn becomes(untidy: &str, tidy: &str) {
    let [untidy, tidy] = [untidy, tidy].map(|text| text.replace("LONG", &"n".repeat(40)));
    assert_eq!(formatted(&untidy), tidy);
    assert_eq!(formatted(&tidy), tidy);
}

#[test]
fn spaces() {
    becomes("let x=-1+2 ^ 3*f ( a,b : 8 x 8, )", "let x = -1 + 2^3 * f(a, b: 8x8)\n");
    becomes("x [0] . y+=not(a not  in 1 .. 9)", "x[0].y += not (a not in 1..9)\n");
    becomes("let [ a,b ]={ k:1,(k) :[ ] }", "let [a, b] = {k: 1, (k): []}\n");
    becomes("fn f (a,b=1)=>fn (){a}", "fn f(a, b = 1) => fn() { a }\n");
    becomes("print( \"{ a+b }\" )", "print(\"{ a+b }\")\n");
}

#[test]
fn lines() {
    becomes("", "");
    becomes("\n \n;", "");
    becomes("\n\na;b;\n\n\n\tc  \n\n", "a\nb\n\nc\n");
    becomes("let x =\n1", "let x = 1\n");
    becomes("f(a,\nb)", "f(a, b)\n");
}

#[test]
fn blocks() {
    becomes("if a{b}else{c}", "if a { b } else { c }\n");
    becomes("if a {b}\nelse {\n\nc\n\n}", "if a {\n    b\n} else {\n    c\n}\n");
    becomes("while a { if b { c; d } }", "while a {\n    if b {\n        c\n        d\n    }\n}\n");
    becomes("try {\n} catch e {}", "try {} catch e {}\n");
    becomes("if LONG { LONG(LONG) }", "if LONG {\n    LONG(LONG)\n}\n");
}

#[test]
fn brackets() {
    becomes("f(\na, b)", "f(\n    a,\n    b,\n)\n");
    becomes("f(LONG, LONG, k: LONG)", "f(\n    LONG,\n    LONG,\n    k: LONG,\n)\n");
    becomes("f(g(LONG, LONG, LONG))", "f(g(\n    LONG,\n    LONG,\n    LONG,\n))\n");
    becomes("f([\ng()], k: 1)", "f([\n    g(),\n], k: 1)\n");
    becomes(
        "f(a, fn() { LONG(LONG, LONG) })",
        "f(a, fn() {\n    LONG(\n        LONG,\n        LONG,\n    )\n})\n",
    );
    becomes("[LONG for a in LONG if LONG]", "[\n    LONG\n    for a in LONG\n    if LONG\n]\n");
}

#[test]
fn rows_of_data() {
    becomes("[1,2,\n3,-4]", "[\n    1, 2,\n    3, -4,\n]\n");
    becomes("[1/2,a,\nb,c+1]", "[\n    1 / 2, a,\n    b, c + 1,\n]\n");
    becomes("let [LONG, LONG, LONG] = a", "let [\n    LONG, LONG,\n    LONG,\n] = a\n");
    becomes("[[1,2],\n[3,4]]", "[\n    [1, 2],\n    [3, 4],\n]\n");
    becomes("[LONG, LONG, 'LONG', 1]", "[\n    LONG, LONG,\n    'LONG', 1,\n]\n");
}

#[test]
fn long_lines() {
    becomes("LONG * 2 + LONG + LONG", "LONG * 2 +\n    LONG +\n    LONG\n");
    becomes("LONG.LONG(1).LONG(2)", "LONG\n    .LONG(1)\n    .LONG(2)\n");
    becomes("fn LONG() => LONG or LONG", "fn LONG() =>\n    LONG or LONG\n");
    becomes("assert LONG < LONG, 'LONG'", "assert LONG < LONG,\n    'LONG'\n");
    becomes("let LONG = 'LONG LONG'", "let LONG =\n    'LONG LONG'\n");
    becomes("(a\n+ b)", "(a +\n    b)\n");
    becomes("a and\nb and c", "a and\n    b and\n    c\n");
}

#[test]
fn comments() {
    becomes("#!puz\n\n\n#a  \nx#b\n\n  # c", "#!puz\n\n#a\nx  #b\n\n# c\n");
    becomes("f(a # x\n, b # y\n)", "f(\n    a,  # x\n    b,  # y\n)\n");
    becomes("fn f() { # x\n# y\n}", "fn f() {  # x\n    # y\n}\n");
    becomes("f(a # x\n and b)", "f(\n    a and  # x\n        b,\n)\n");
    becomes("a # x\nbcd # y\n    # z\n# w\ne # v", "a    # x\nbcd  # y\n     # z\n# w\ne  # v\n");
    becomes("let a = # x\n1", "let a =  # x\n    1\n");
    becomes("if a { b }\n# x\nelse { c }", "if a {\n    b\n}\n# x\nelse {\n    c\n}\n");
}

#[test]
fn declarations() {
    becomes("board b{size:8x8;piece:'knight'}", "board b { size: 8x8, piece: 'knight' }\n");
    becomes("board b {size: 8,\npiece: p}", "board b {\n    size: 8\n    piece: p\n}\n");
    becomes("board b { |.  #| # x\n\t| 1 .|}", "board b {\n    |.  #|  # x\n    | 1 .|\n}\n");
    becomes(
        "pegs p { peg A :2  1, route A->B }",
        "pegs p {\n    peg A: 2 1\n    route A -> B\n}\n",
    );
}
