"""Writes a number by one section of a format code."""

import re
from decimal import ROUND_HALF_UP, Decimal, localcontext

from sheetlife.formula.conversion import fifteen_digits
from sheetlife.formula.functions.formats.codes import Token, odd_format, regional_format
from sheetlife.formula.regions import Region

_FORM = re.compile(
    r"[L%]*(?P<whole>(?:[0#?](?:[0#?L]*[0#?])?(?:,[0#?]+)*)?)(?P<scale>,*)"
    r"(?P<fraction>\.0*#*\?*)?(?P<more>,*)(?P<exponent>[Ee]0+)?[L%]*"
)
"""Of a section, with a character for each token. L is any literal."""
_UNUSED = {"0": "0", "#": "", "?": " "}
_GENERAL_WIDTH = 11
_ALL_DIGITS = 700


def rounded(number: Decimal, places: int) -> Decimal:
    """To so many places after the point, with halves going away from 0."""
    with localcontext(prec=_ALL_DIGITS):
        return number.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


def form_of(code: str, tokens: list[Token]) -> re.Match[str]:
    """Where the parts of a number are among the tokens. An odd section is refused."""
    form = _FORM.fullmatch("".join("L" if kind == "literal" else text[0] for kind, text in tokens))
    if form is None or form[0].count("%") > 1 or Token("literal", "/") in tokens:
        raise odd_format(code)
    whole, inner = form["whole"], tokens[slice(*form.span("whole"))]
    is_foreign = re.search(r",0\d?$|,##?$|#L##0", whole) and not whole.startswith("#,#")
    if is_foreign or any(kind == "literal" and text in ".," for kind, text in inner):
        raise regional_format(code)
    is_plain_power = whole == "0" and not set(form[0]) & set("%,")
    is_adrift = not whole and (
        form["scale"] or form["more"] or (form["fraction"] and form.start("whole"))
    )
    if (
        (form["exponent"] and not is_plain_power)
        or is_adrift
        or (form["more"] and form["fraction"] == ".")
    ):
        raise odd_format(code)
    return form


def by_pattern(code: str, tokens: list[Token], size: float, region: Region) -> tuple[str, bool]:
    """The text of a number without its sign, and whether it has been rounded to 0."""
    form = form_of(code, tokens)
    shape, whole, fraction = form[0], form["whole"], (form["fraction"] or ".")[1:]
    number = fifteen_digits(size).scaleb(
        2 * shape.count("%") - 3 * len(form["scale"] + form["more"])
    )
    exponent = _exponent(number, len(fraction)) if form["exponent"] else 0
    number = rounded(number.scaleb(-exponent), len(fraction))
    before, _, after = f"{number:f}".partition(".")
    texts = [text for _, text in tokens]
    start, stop = form.span("whole")
    texts[start:stop] = _whole(code, whole, texts[start:stop], before.lstrip("0"), region)
    for name in ("scale", "more"):
        texts[slice(*form.span(name))] = [""] * len(form[name])
    if form["fraction"]:
        after = after.rstrip("0")
        point = ("" if whole else before.lstrip("0")) + region.decimal
        unused = (_UNUSED[place] for place in fraction[len(after) :])
        texts[slice(*form.span("fraction"))] = [point, *after, *unused]
    if form["exponent"]:
        start, stop = form.span("exponent")
        sign = "-" if exponent < 0 else texts[start][1].strip("-")
        texts[start:stop] = [f"{texts[start][0]}{sign}{abs(exponent):0{stop - start - 1}}"]
    return "".join(texts), not number


def _exponent(number: Decimal, places: int) -> int:
    if not number:
        return 0
    return number.adjusted() + rounded(number.scaleb(-number.adjusted()), places).adjusted()


def _whole(code: str, shape: str, texts: list[str], digits: str, region: Region) -> list[str]:
    """What each token before the point becomes. The first takes all the digits that are left."""
    places = [nth for nth, token in enumerate(shape) if token in _UNUSED]
    if not re.fullmatch(r"#*\?*0*", "".join(shape[nth] for nth in places)):
        raise odd_format(code)
    if "," in shape:
        if "L" in shape or "?" in shape:
            raise odd_format(code)
        digits = re.sub(r"\B(?=(\d{3})+$)", region.thousands, digits.zfill(shape.count("0")))
        return [digits, *[""] * (len(shape) - 1)]
    for nth in reversed(places):
        taken = digits if nth == places[0] else digits[-1:]
        texts[nth], digits = taken or _UNUSED[shape[nth]], digits[:-1]
    return texts


def in_general(size: float) -> str:
    """A number without its sign, as Excel's General format fits it into eleven characters."""
    number = fifteen_digits(size)
    magnitude = number.adjusted()
    plain = f"{rounded(number, max(_GENERAL_WIDTH - 2 - max(magnitude, 0), 0)).normalize():f}"
    is_exact = Decimal(plain) == number
    if len(plain) <= _GENERAL_WIDTH and (magnitude >= -4 or is_exact):
        return plain
    exponent = _exponent(number, 5)
    places = 5 if abs(exponent) < 100 else 4
    return f"{rounded(number.scaleb(-exponent), places).normalize():f}E{exponent:+03}"
