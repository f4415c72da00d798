"""A licence statement to SPDX ids, what each covers, and what that means for the data."""

from kg.resolve.licences.names import spdx_id
from kg.resolve.licences.verdict import licensing, plain_licensing

__all__ = ["licensing", "plain_licensing", "spdx_id"]
