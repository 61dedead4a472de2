"""A macro that plays the pupil in LibreOffice: it types what the guide prints, step by step."""

import subprocess
from xml.sax.saxutils import escape

from sheetlife import libreoffice
from sheetlife.classroom.making.pages.guide import guide_content
from sheetlife.formula.addresses import Area, Cell, parse_place
from sheetlife.layout import Layout

HANDS = """
Function At(sheet, cells)
  At = book.Sheets.getByName(sheet).getCellRangeByName(cells)
End Function
Sub Press(sheet, cells, command)
  book.CurrentController.select(At(sheet, cells))
  createUnoService("com.sun.star.frame.DispatchHelper").executeDispatch( _
    book.CurrentController.Frame, ".uno:" & command, "", 0, Array())
End Sub
Sub GiveName(word, cells)
  meaning = At("settings", cells).AbsoluteName
  book.NamedRanges.addNewByName(word, meaning, At("settings", "A1").CellAddress, 0)
End Sub
Sub CopySheet(original, copy)
  book.Sheets.copyByName(original, copy, book.Sheets.Count)
End Sub
Sub Repoint(sheet, old, fresh)
  search = book.Sheets.getByName(sheet).createReplaceDescriptor()
  search.SearchString = old : search.ReplaceString = fresh
  book.Sheets.getByName(sheet).replaceAll(search)
End Sub
Sub SaveCopy(url, kind)
  Dim how(0) As New com.sun.star.beans.PropertyValue
  how(0).Name = "FilterName" : how(0).Value = kind
  book.storeToURL(url, how())
End Sub
"""
LIBRARY = {
    "script.xlc": '<l:libraries {}><l:library l:name="Standard" l:link="false"/></l:libraries>',
    "Standard/script.xlb": '<l:library {} l:name="Standard"><l:element l:name="Work"/></l:library>',
}
FILTERS = {".xlsx": "Calc MS Excel 2007 XML", ".ods": "calc8"}


def typed(formula_lines):
    return "".join(line.strip() for line in formula_lines)


def quoted(text):
    return '"' + str(text).replace('"', '""') + '"'


def opening(path):
    return f'book = StarDesktop.loadComponentFromURL("{path.as_uri()}", "_blank", 0, Array())'


def saving_copy(path):
    return f'SaveCopy("{path.as_uri()}", "{FILTERS[path.suffix]}")'


def type_in(sheet, cell, formula, targets=()):
    yield f'At("{sheet}", "{cell}").FormulaLocal = {quoted(formula)}'
    yield f'Press("{sheet}", "{cell}", "Copy")'
    yield from (f'Press("{sheet}", "{target}", "Paste")' for target in targets)


def copies(entry):
    """What the guide's `A2:A13` or `A4, A6, …, A12` tells a pupil to select, in turn."""
    parts = entry.split(", ")
    if "…" not in parts:
        return list(filter(None, parts))
    first, second, last = (parse_place(part)[1].first for part in parts if part != "…")
    return [Cell(row, first.col) for row in range(first.row, last.row + 1, second.row - first.row)]


def steps(lesson, program="calc"):
    """The lines of the macro for each thing that the guide has a pupil do, in its order."""
    guide, layout = guide_content(lesson), Layout(lesson.universe)
    rows, cols = lesson.universe.shape
    sheets = ["00i"] if "formulas" in lesson.tasks else ["00i", "01i", "02i", "03i"]
    done = {}

    def border(sides):
        return [
            line
            for sheet in sheets
            for side in sides
            for line in type_in(sheet, side["cell"], side["formula"], copies(side["copies"]))
        ]

    def fill(sheet, formula):
        ends = ((layout.address(row, 0), layout.address(row, cols - 1)) for row in range(rows))
        each_row = [Area(*first, last.row, last.col + 1) for first, last in ends]
        targets = each_row if layout.span > 1 else [layout.area]
        return list(type_in(sheet, layout.address(0, 0), typed(formula[program]), targets))

    def next_generation(number):
        older, old, new = (f"0{number - back}" for back in (2, 1, 0))
        board = f'CopySheet("{old}i", "{new}i") : Repoint("{new}i", "{older}i", "{old}i")'
        if lesson.track == "standard":
            return [board]
        counts = f'CopySheet("{older}n", "{old}n") : Repoint("{old}n", "{older}i", "{old}i")'
        return [counts, board, f'Repoint("{new}i", "{older}n", "{old}n")']

    if "names" in lesson.tasks:
        *others, last = (f'GiveName("{it["name"]}", "{it["cells"]}")' for it in guide["names"])
        done |= {"some names": others, "names": [last]} if others else {"names": [last]}
    if "border" in lesson.tasks:
        done |= {"sides": border(guide["border"][:-4]), "corners": border(guide["border"][-4:])}
    if "formulas" in lesson.tasks:
        if guide["count_formula"]:
            done["counts"] = fill("00n", guide["count_formula"])
        done |= {"copy": ['CopySheet("00i", "01i")'], "01i": fill("01i", guide["formula"])}
        done |= {"02i": next_generation(2), "03i": next_generation(3)}
    return done


def run_macro(soffice, profile, subroutines, lang="en", program="calc"):
    """For Excel's spelling, Calc is switched to its `Excel A1` syntax."""
    selector = libreoffice.make_profile(profile)
    settings = [
        ("Setup/L10N", "ooLocale", {"en": "en-US", "ru": "ru"}[lang]),
        ("Setup/L10N", "ooSetupSystemLocale", {"en": "en-US", "ru": "ru-RU"}[lang]),
        ("Office.Linguistic/General", "UILocale", {"en": "en-US", "ru": "ru"}[lang]),
        ("Office.Calc/Formula/Syntax", "Grammar", int(program == "excel")),
        ("Office.Calc/Input", "ReplaceCellsWarning", "false"),
        ("Setup/Office", "ooSetupInstCompleted", "true"),  # or it puts its own macros over ours
    ]
    items = "".join(
        f'<item oor:path="/org.openoffice.{path}"><prop oor:name="{name}" oor:op="fuse">'
        f"<value>{value}</value></prop></item>"
        for path, name, value in settings
    )
    registry = profile / "user" / "registrymodifications.xcu"
    changed = registry.read_text("utf-8").replace("</oor:items>", items + "</oor:items>")
    registry.write_text(changed, "utf-8")
    code = ["Dim book", HANDS]
    for number, body in enumerate(subroutines):
        code += [f"Sub Book{number}", *body, "book.close(True)", "End Sub"]
    code += ["Sub Main", *(f"Book{number}" for number in range(len(subroutines))), "End Sub"]
    (profile / "user/basic/Standard").mkdir(parents=True)
    for name, xml in LIBRARY.items():
        namespace = 'xmlns:l="http://openoffice.org/2000/library"'
        (profile / "user/basic" / name).write_text(xml.format(namespace), "utf-8")
    (profile / "user/basic/Standard/Work.xba").write_text(
        '<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Work" '
        f'script:language="StarBasic">{escape(chr(10).join(code))}</script:module>',
        encoding="utf-8",
    )
    command = [soffice, selector, "--headless", "macro:///Standard.Work.Main"]
    subprocess.run(command, capture_output=True, timeout=300)
