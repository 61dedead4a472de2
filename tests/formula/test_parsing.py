import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetlife.errors import InputError
from sheetlife.formula.addresses import Area, Cell, parse_place
from sheetlife.formula.syntax import fills
from sheetlife.formula.syntax.lexing import ODS, XLSX, FormulaSyntaxError
from sheetlife.formula.syntax.parsing import parse
from sheetlife.formula.syntax.printing import EXCEL, OPENFORMULA, spell
from sheetlife.formula.syntax.tree import (
    PRECEDENCE,
    Binary,
    Call,
    Constant,
    Name,
    Range,
    Ref,
    Unary,
)

HERE = Cell(20, 20)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("= sum( a1 ,\n b$2 , )", "SUM(A1,B$2,)"),
        ("=(T6)", "T6"),
        ("Sheet1!A1:Sheet1!A9", "Sheet1!A1:A9"),
        ("'my ''own'' sheet'!$A$1", "'my ''own'' sheet'!$A$1"),
        ("00i!A1+Лист1!B2", "'00i'!A1+Лист1!B2"),
        ("SUM(A:B,2:3)", "SUM(A$1:B$1048576,$A2:$XFD3)"),
        ("_xlfn.LET(_xlpm.n,1,_xlpm.n)", "LET(n,1,n)"),
        ("LOG10(1)+ZZZ1+settings!NGV", "LOG10(1)+ZZZ1+settings!NGV"),
        ("1+(2*3)-(4-5)", "1+2*3-(4-5)"),
        ('{1,-2;"a",TRUE}', '{1,-2;"a",TRUE}'),
        ("SUM((A1,B2),A1:C3 B2:D4)", "SUM((A1,B2),A1:C3 B2:D4)"),
        ("Sheet1!#REF!+#REF!A1+#n/a", "#REF!+#REF!+#N/A"),
        (".5E+1%", "5%"),
    ],
)
def test_formulas_as_people_type_them(typed, plain):
    assert spell(parse(typed, HERE), HERE) == plain


@pytest.mark.parametrize(
    ("ods", "xlsx"),
    [
        ("SUM([$'00i'.A1:.C1];[.$A$2])", "SUM('00i'!A1:C1,$A$2)"),
        ("[Sheet1.A1:Sheet1.A9]", "Sheet1!A1:A9"),
        ("SUM([.A:.B];[.2:.3])", "SUM(A:B,2:3)"),
        ("COM.MICROSOFT.IFS([.A1] = 1;$$NGV)", "IFS(A1=1,NGV)"),
        ("{1;2|3;TRUE()}", "{1,2;3,TRUE}"),
        ("SUM([.A1]~[.B2];[.A1:.C3]![.B2:.D4])", "SUM((A1,B2),A1:C3 B2:D4)"),
        ("[$#REF!.A1]+[.#REF!]", "#REF!+#REF!"),
    ],
)
def test_both_syntaxes_give_one_tree(ods, xlsx):
    assert parse(ods, HERE, ODS) == parse(xlsx, HERE)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "ends too soon"),
        ("SUM(1", "ends too soon"),
        ("1 2", "'2' is unexpected at character 4"),
        ('"open', "unexpected"),
        ("{1,2;3}", "differ in length"),
        ("Sheet1!A1:Sheet2!A2", "different sheets"),
        ("Table1[[#Some],[n]]", "no part of a table"),
        ("[1]", "another file"),
        ("ROW(A1:\t3)", "corner of a range"),  # found by fuzzing: these were spelled as no formula
        ("TIME(0:\t3)", "corner of a range"),
        ("1E999", "too large"),
        ("(" * 65 + "1" + ")" * 65, "64 levels"),
        ("-" * 5000 + "1", "64 levels"),
        ("1+" * 4096 + "1", "8,192 characters"),
    ],
)
def test_what_is_no_formula_is_refused_with_the_cause(text, words):
    with pytest.raises(FormulaSyntaxError, match=words):
        parse(text, HERE)


lines = st.integers(1, 19)
sheets = st.none() | st.sampled_from(["00i", "a b", "it's", "Лист1", "A1"])
refs = st.builds(Ref, lines, lines, st.booleans(), st.booleans(), sheets)
trees = st.recursive(
    refs
    | st.builds(Range, refs, st.builds(Ref, lines, lines, st.booleans(), st.booleans()))
    | st.builds(Constant, st.floats(0.001, 1e20) | st.text('a"%[;,A1 ', max_size=5))
    | st.builds(Name, st.sampled_from(["NGV", "имя", "a.b"])),
    lambda inner: (
        st.builds(Binary, st.sampled_from(list(PRECEDENCE)), inner, inner)
        | st.builds(Unary, st.just("-"), inner)
        | st.builds(Call, st.just("SUM"), st.lists(inner, max_size=3).map(tuple))
    ),
)
formats = st.sampled_from([(EXCEL, XLSX), (OPENFORMULA, ODS)])


@given(trees, formats)
def test_a_printed_tree_parses_back_to_itself(tree, format):
    dialect, syntax = format
    assert parse(spell(tree, HERE, dialect), HERE, syntax) == tree


@given(st.lists(trees, min_size=1, max_size=3), formats, st.randoms())
def test_recognising_a_fill_gives_what_parsing_each_cell_would(choices, format, rng):
    dialect, syntax = format
    known, expected = fills.Fills(), []
    for row in range(1, 5):
        for col in range(24, 29):
            tree = rng.choice(choices)
            text = spell(tree, Cell(row, col), dialect)
            expected.append((known.recogniser(syntax).number(text, row, col), tree))
    formulas = known.formulas({number for number, _ in expected})
    assert all(formulas[number - 1] == tree for number, tree in expected)
    assert len(formulas) <= len(choices)


def test_the_cells_of_a_fill_are_not_each_parsed(monkeypatch):
    lexed, tokens = [], fills.slots_of
    monkeypatch.setattr(fills, "slots_of", lambda *given: lexed.append(given) or tokens(*given))
    known, tree = fills.Fills(), parse("SUM(S19:U21)*5%", HERE)
    for row in range(2, 30):
        for col in range(2, 30):
            known.recogniser(XLSX).number(spell(tree, Cell(row, col)), row, col)
    assert len(lexed) == 1


@pytest.mark.parametrize("text", ["'a b'!B2:C4", "a b!c4:b2", "$'a b'.$B$2:$C$4", " =a b!B2 : C4"])
def test_a_place_is_read_in_either_programs_spelling(text):
    assert parse_place(text) == ("a b", Area(2, 2, 4, 3))


@pytest.mark.parametrize("text", ["", "B0", "XFE1", "A1048577", "B2:", "В2"])
def test_a_place_off_the_sheet_is_refused(text):
    with pytest.raises(InputError, match="not a cell or a range"):
        parse_place(text)


@pytest.mark.parametrize(
    ("stored", "spelled"),
    [
        ("_xlfn.SINGLE(A1:A3)+@B:B", "@A1:A3+@B$1:B$1048576"),
        ("SUM(A1#)", "SUM(ANCHORARRAY(A1))"),
        ("_xlfn.LAMBDA(_xlpm.f,_xlop.n,_xlpm.f(1)(2))(g)", "LAMBDA(f,[n],F(1)(2))(g)"),
        ("Jan:Dec!A1+'a b:c'!$A1:B2", "Jan:Dec!A1+'a b:c'!$A1:B2"),
        ("A1:Jan!B2", "Jan!A1:B2"),
        ("T[@[a b]]+T[[#all], [a]:['#b]]", "T[[#This Row],[a b]]+T[[#All],[a]:['#b]]"),
    ],
)
def test_newer_syntax_is_read_and_spelled(stored, spelled):
    assert spell(parse(spell(parse(stored, HERE), HERE), HERE), HERE) == spelled


@pytest.mark.parametrize(("logical", "number"), [("TRUE", "1"), ("A1={2,FALSE}", "A1={2,0}")])
def test_a_logical_is_not_a_number_when_trees_are_compared(logical, number):
    trees = [parse(text, Cell(1, 1)) for text in (logical, number, logical, number)]
    assert trees[0] == trees[2] != trees[1] == trees[3]
    assert len(set(trees)) == 2
