"""The classic workbook as anyone would script it: cell by cell, with no stored values.

python plain_book.py ROWS COLS GENERATIONS OUT.xlsx|OUT.ods
"""

import random
import sys

NAMES = {"NGV": (2, 2), "VGV": (4, 3), "NPZ": (6, 3), "VPZ": (8, 3)}  # row, value


def letters(col):
    return (letters((col - 1) // 26) if col > 26 else "") + chr(65 + (col - 1) % 26)


def cells(rows, cols, generation, ref, comma):
    """Rows of contents: 1, None or a formula. `ref` spells a reference in the format at hand."""
    before = f"{generation - 1:02}i"
    column = [None, *map(letters, range(1, cols + 3))]
    for r in range(1, rows + 3):
        line = []
        for c in range(1, cols + 3):
            far_r, far_c = (r - 2) % rows + 2, (c - 2) % cols + 2
            if (far_r, far_c) != (r, c):
                line.append("=" + ref(None, f"{column[far_c]}{far_r}"))
            elif generation == 0:
                line.append(1 if random.random() < 0.35 else None)
            else:
                left, here, right = column[c - 1 : c + 2]
                total = (
                    f"SUM({ref(before, f'{left}{r - 1}', f'{right}{r - 1}')},"
                    f"{ref(before, f'{left}{r}')},{ref(before, f'{right}{r}')},"
                    f"{ref(before, f'{left}{r + 1}', f'{right}{r + 1}')})"
                )
                formula = (
                    f"=IF({ref(before, f'{here}{r}')}=1,"
                    f'IF(AND({total}>=NGV,{total}<=VGV),1,""),'
                    f'IF(AND({total}>=NPZ,{total}<=VPZ),1,""))'
                )
                line.append(formula.replace(",", comma))
        yield line


def write_xlsx(rows, cols, generations, path):
    from openpyxl import Workbook
    from openpyxl.formatting.rule import CellIsRule
    from openpyxl.styles import Font, PatternFill
    from openpyxl.workbook.defined_name import DefinedName

    def ref(sheet, *corners):
        return (f"'{sheet}'!" if sheet else "") + ":".join(corners)

    book = Workbook()
    book.active.title = "settings"
    for name, (row, value) in NAMES.items():
        book.active.cell(row, 2, value)
        book.defined_names[name] = DefinedName(name, attr_text=f"settings!$B${row}")
    for generation in range(generations + 1):
        sheet = book.create_sheet(f"{generation:02}i")
        sheet.sheet_format.defaultColWidth = 2.5
        for r, line in enumerate(cells(rows, cols, generation, ref, ","), start=1):
            for c, content in enumerate(line, start=1):
                sheet.cell(r, c, content)
        black = PatternFill(bgColor="000000")
        alive = CellIsRule(operator="equal", formula=["1"], font=Font(color="000000"), fill=black)
        sheet.conditional_formatting.add(f"B2:{letters(cols + 1)}{rows + 1}", alive)
    book.active = 1
    book.save(path)


def write_ods(rows, cols, generations, path):
    from odf import style, table
    from odf.element import Element
    from odf.opendocument import OpenDocumentSpreadsheet

    def ref(sheet, *corners):
        return "[" + (f"$'{sheet}'." if sheet else ".") + ":.".join(corners) + "]"

    def add_sheet(name, lines):
        # Calc applies a style's conditional format on one sheet only.
        look = style.Style(name=f"cell-{name}", family="table-cell")
        condition = {"condition": "cell-content()=1", "basecelladdress": f"'{name}'.A1"}
        look.addElement(style.Map(applystylename="alive-cell", **condition))
        book.automaticstyles.addElement(look)
        sheet = table.Table(name=name)
        for line in lines:
            row = table.TableRow()
            for content in line:
                if isinstance(content, str):
                    row.addElement(
                        table.TableCell(formula=f"of:{content}", stylename=f"cell-{name}")
                    )
                elif content is None:
                    row.addElement(table.TableCell(stylename=f"cell-{name}"))
                else:
                    cell = table.TableCell(
                        valuetype="float", value=content, stylename=f"cell-{name}"
                    )
                    row.addElement(cell)
            sheet.addElement(row)
        book.spreadsheet.addElement(sheet)

    Element.namespaces["urn:oasis:names:tc:opendocument:xmlns:of:1.2"] = "of"
    book = OpenDocumentSpreadsheet()
    alive = style.Style(name="alive-cell", family="table-cell")
    alive.addElement(style.TableCellProperties(backgroundcolor="#000000"))
    book.styles.addElement(alive)
    values = dict(NAMES.values())
    add_sheet("settings", ([None, values.get(row)] for row in range(1, 9)))
    for generation in range(generations + 1):
        add_sheet(f"{generation:02}i", cells(rows, cols, generation, ref, ";"))
    names = table.NamedExpressions()
    for name, (row, _) in NAMES.items():
        cell = f"$settings.$B${row}"
        names.addElement(table.NamedRange(name=name, cellrangeaddress=cell, basecelladdress=cell))
    book.spreadsheet.addElement(names)
    book.save(path)


if __name__ == "__main__":
    *size, out = sys.argv[1:]
    random.seed(1)
    (write_ods if out.endswith(".ods") else write_xlsx)(*map(int, size), out)
