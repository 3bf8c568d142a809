"""siunitx's numbers and units, as plain text."""

import re
from collections.abc import Sequence

# Each command's arguments, n for a number and u for a unit, and how they are put together.
QUANTITIES = (
    (r"\num", "n", "{0}"),
    (r"\numprint", "n", "{0}"),
    (r"\ang", "n", "{0}°"),
    (r"\si", "u", "{0}"),
    (r"\unit", "u", "{0}"),
    (r"\SI", "nu", "{0}\xa0{1}"),
    (r"\qty", "nu", "{0}\xa0{1}"),
    (r"\numrange", "nn", "{0} to {1}"),
    (r"\SIrange", "nnu", "{0}\xa0{2} to {1}\xa0{2}"),
    (r"\qtyrange", "nnu", "{0}\xa0{2} to {1}\xa0{2}"),
)
PREFIXES = """
    pico=p nano=n micro=µ milli=m centi=c deci=d deca=da hecto=h kilo=k mega=M giga=G tera=T peta=P
    kibi=Ki mebi=Mi gibi=Gi tebi=Ti
"""
UNITS = """
    metre=m meter=m second=s minute=min hour=h day=d gram=g kilogram=kg tonne=t litre=L liter=L
    ampere=A kelvin=K mole=mol candela=cd hertz=Hz newton=N pascal=Pa joule=J watt=W volt=V ohm=Ω
    coulomb=C farad=F tesla=T lumen=lm lux=lx radian=rad degree=° celsius=°C degreeCelsius=°C
    percent=% %=% bit=bit byte=B decibel=dB hectare=ha bar=bar electronvolt=eV euro=€
    m=m km=km cm=cm mm=mm um=µm nm=nm s=s ms=ms us=µs ns=ns g=g kg=kg mg=mg l=l L=L ml=ml mL=mL
    Hz=Hz kHz=kHz MHz=MHz GHz=GHz A=A V=V W=W kW=kW kWh=kWh J=J kJ=kJ N=N K=K dB=dB
"""
RAISED = str.maketrans("0123456789-+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺")
POWERS_BEFORE = (("square", 2), ("cubic", 3))
POWERS_AFTER = (("squared", 2), ("cubed", 3))


def quantity(command: str, arguments: Sequence[str]) -> str | None:
    """None if it holds anything that is not known here."""
    kinds, form = next((kinds, form) for name, kinds, form in QUANTITIES if name == command)
    parts = [
        _number(text) if kind == "n" else _unit(text.strip())
        for kind, text in zip(kinds, arguments, strict=True)
    ]
    return form.format(*parts) if all(parts) else None


def _number(text: str) -> str | None:
    pattern = r"([-+]?)([0-9]*)(?:[.,]([0-9]+))?(?:[eEdD]([-+]?[0-9]+))?"
    if not (found := re.fullmatch(pattern, re.sub(r"\s|\\,", "", text))):
        return None
    sign, whole, fraction, exponent = found.groups("")
    if len(whole) > 4:
        whole = re.sub(r"(...)(?=.)", "\\1\xa0", whole[::-1])[::-1]
    factors = [f"{whole or 0}.{fraction}" if fraction else whole]
    if exponent:
        factors.append("10" + exponent.translate(RAISED))
    return sign + "\xa0\u00d7\xa0".join(filter(None, factors))


def _unit(text: str) -> str | None:
    if re.fullmatch(r"(?:\\(?:[a-zA-Z]+|%)\s*)+", text):
        return _named_unit(re.findall(r"[a-zA-Z%]+", text))
    text = re.sub(r"\^\{?(-?[0-9]+)\}?", lambda power: power[1].translate(RAISED), text)
    return None if re.search(r"[\\{}^_$]", text) else re.sub("[.~]", "\xa0", text)


def _named_unit(words: Sequence[str]) -> str | None:
    """As in \\kilo\\metre\\per\\second\\squared."""
    prefixes, units = (dict(it.split("=") for it in table.split()) for table in (PREFIXES, UNITS))
    factors: list[tuple[str, int]] = []
    prefix, power = "", 1
    for word in words:
        if word == "per":
            power = -power
        elif word in dict(POWERS_BEFORE):
            power *= dict(POWERS_BEFORE)[word]
        elif word in dict(POWERS_AFTER) and factors:
            factors[-1] = factors[-1][0], factors[-1][1] * dict(POWERS_AFTER)[word]
        elif word in prefixes:
            prefix += prefixes[word]
        elif word in units:
            factors.append((prefix + units[word], power))
            prefix, power = "", 1
        else:
            return None
    written = [
        unit if power == 1 else unit + str(power).translate(RAISED) for unit, power in factors
    ]
    return None if prefix else "\xa0".join(written)
