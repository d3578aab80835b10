"""Read YAML or JSON into a `Document`."""

import re

from nap_cli.documents.read import limits
from nap_cli.documents.read.nodes import Document, place, refuse_conflict_marks
from nap_cli.documents.read.yaml11_workarounds import mask
from nap_cli.errors import FileError

__all__ = ["Document", "parse"]


def parse(text: str, source: str) -> Document:
    """Parse one document, or raise a `FileError` that starts with `source:line:column: `."""
    from nap_cli.documents.read.yaml_events import document_from  # a plain roll needs no YAML

    text = text.lstrip("\ufeff")
    _check_size(text, source)
    refuse_conflict_marks(text, source)
    return document_from(text, source, mask(text, source))


def _check_size(text: str, source: str) -> None:
    if len(text) > limits.MAX_BYTES:
        raise FileError(f"{source}:1:1: longer than the limit of {limits.MAX_BYTES:,} characters")
    if text.count("%TAG") > limits.MAX_TAG_DIRECTIVES:
        where = place(text, source, text.find("%TAG"))
        raise FileError(f"{where}: more than the limit of {limits.MAX_TAG_DIRECTIVES} %TAG lines")
    # JSON is checked whole before it is counted, and lists are what take the memory.
    if text.count("[") > limits.MAX_VALUES:
        raise FileError(f"{source}:1:1: more than the limit of {limits.MAX_VALUES:,} brackets")
    longest = limits.MAX_LINE_LENGTH
    if len(text) > longest and (line := re.search(rf"(?<![^\r\n])[^\r\n]{{{longest + 1}}}", text)):
        where = place(text, source, line.start())
        raise FileError(f"{where}: this line is longer than the limit of {longest:,} characters")
