"""What the left-over words of a licence statement say, where `data/signals.toml` knows them."""

from kg.resolve.vocabulary import finder, table


def signals_in(text: str) -> set[str]:
    """The names of the lists that have a phrase in `text`."""
    letters = (letter if letter.isalnum() or letter == "'" else " " for letter in text.casefold())
    words = " ".join("".join(letters).split()) + " "
    lists = table("licences/data/signals")
    found = {name for name, phrases in lists.items() if finder(phrases).search(words)}
    return found | {"doubt"} if "?" in text else found
