"""Rows as a pandas DataFrame. pandas is optional, so it is imported only here, and only when asked for."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from kg.errors import UsageError

if TYPE_CHECKING:
    import pandas as pd


def data_frame(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> "pd.DataFrame":
    try:
        import pandas as pd
    except ImportError:
        raise UsageError("to_pandas() needs pandas. Install it with: pip install pandas") from None
    return pd.DataFrame(list(rows), columns=list(columns))
