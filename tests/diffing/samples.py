from markdown_it import MarkdownIt


def record(record_id="sums", envelope=None, **fields):
    return {
        "page": {"id": record_id, "name": record_id.title(), "category": "math", **fields},
        **(envelope or {}),
    }


def markdown_pieces(markdown):
    """Every block and inline token that a Markdown reader finds."""
    blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(markdown)
    return [piece for block in blocks for piece in block.children or [block]]
