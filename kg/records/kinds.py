"""The kinds of value that a field holds. Readers of other files use them without loading the models."""

from enum import Enum, auto

ID_PATTERN = "[a-z0-9][a-z0-9_]{1,80}"


class Kind(Enum):
    TEXT = auto()
    LISTING = auto()  # text that people also write as a list
    LABEL = auto()  # text that may look like a number, such as a version
    ID = auto()
    REFERENCE = auto()  # another record's id
    URL = auto()
    ARXIV = auto()
    DATE = auto()
    MOMENT = auto()  # a date or a timestamp
    YEAR = auto()
    COUNT = auto()
    NUMBER = auto()
    BOOLEAN = auto()
