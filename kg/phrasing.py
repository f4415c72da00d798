"""How messages spell counts, fields and users' text."""

# Joiners are part of the spelling in Persian and in emoji.
_HARMLESS = {"\n": " ", "\r": " ", "\t": " ", "\xa0": " ", "\u200c": "\u200c", "\u200d": "\u200d"}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def dotted(pointer: str) -> str:
    """`page.sources[2].url` for `/page/sources/2/url`."""
    keys = (key.replace("~1", "/").replace("~0", "~") for key in pointer.split("/")[1:])
    return "".join(f"[{key}]" if key.isdecimal() else f".{key}" for key in keys).removeprefix(".")


def printable(text: str) -> str:
    """One line that a terminal only shows: escapes and changes of direction are spelt out."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else _HARMLESS.get(c) or ascii(c)[1:-1] for c in text)
