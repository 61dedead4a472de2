"""What a workbook does not show: hidden sheets, and rows that are hidden or filtered out."""

from sheetlife.files import PathLike
from sheetlife.workbook.read.package import Package
from sheetlife.workbook.read.xlsx import sheet_parts

_TABLE, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{it}:1.0}}" for it in ("table", "style")
)


def hidden_rows(path: PathLike) -> dict[str, list[range]]:
    """For each sheet that is shown, in order, the numbers of its rows that are not."""
    package = Package.open(path)
    return _of_ods(package) if package.format == "ods" else _of_xlsx(package)


def _of_xlsx(package: Package) -> dict[str, list[range]]:
    main = package.root("xl/workbook.xml") if "xl/workbook.xml" in package else None
    sheets = [] if main is None else main.findall("{*}sheets/{*}sheet")
    hidden = {at for at, sheet in enumerate(sheets) if sheet.get("state", "visible") != "visible"}
    found: dict[str, list[range]] = {}
    for at, (name, part) in enumerate(sheet_parts(package).items()):
        if at not in hidden:
            found[name], number = [], 0
            for row in package.root(part).iterfind("{*}sheetData/{*}row"):
                number = int(row.get("r") or number + 1)
                if row.get("hidden") in ("1", "true"):
                    found[name].append(range(number, number + 1))
    return found


def _of_ods(package: Package) -> dict[str, list[range]]:
    content = package.root("content.xml")
    hiding = {
        style.get(_STYLE + "name")
        for style in content.iter(_STYLE + "style")
        if style.find(f"{_STYLE}table-properties[@{_TABLE}display='false']") is not None
    }
    found: dict[str, list[range]] = {}
    for sheet in content.iter(_TABLE + "table"):
        if (name := sheet.get(_TABLE + "name")) and sheet.get(
            _TABLE + "style-name", ""
        ) not in hiding:
            found[name], rows = [], range(1, 1)
            for row in sheet.iter(_TABLE + "table-row"):
                rows = range(
                    rows.stop, rows.stop + int(row.get(_TABLE + "number-rows-repeated", 1))
                )
                if row.get(_TABLE + "visibility", "visible") != "visible":
                    found[name].append(rows)
    return found
