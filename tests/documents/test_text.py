import codecs
import os
from pathlib import Path

import pytest

from nap_cli.documents.read.text import MAX_BYTES, Encoding, decode, encode, read_bytes, read_text
from nap_cli.errors import FileError, UsageError

TEXT = "name: Grande Armée – “1805”\r\nat: ulm\nfrom: baden\r"


@pytest.mark.parametrize(
    ("codec", "mark"),
    [
        ("utf-8", b""),
        ("utf-8", codecs.BOM_UTF8),
        ("utf-16-le", codecs.BOM_UTF16_LE),
        ("utf-16-be", codecs.BOM_UTF16_BE),
    ],
)
def test_each_encoding_reads_alike_and_is_written_back_exactly(codec, mark):
    raw = mark + TEXT.encode(codec)
    assert decode(raw, "game") == (TEXT, Encoding(codec, bool(mark)))
    assert encode(*decode(raw, "game")) == raw


def test_the_mark_decides_then_the_named_encoding_and_nothing_is_guessed():
    raw = "d6\r\nŁódź".encode("cp1250")
    assert decode(raw, "t.csv", "Windows-1250") == ("d6\r\nŁódź", Encoding("cp1250", False))
    assert decode("Łódź".encode("utf-8-sig"), "t.csv", "cp1250")[0] == "Łódź"
    with pytest.raises(FileError, match=r"^t.csv: line 2 .*CSV UTF-8.*--encoding.*cp1250"):
        decode(raw, "t.csv")
    with pytest.raises(UsageError, match=r"no encoding 'polish'.*cp1250"):
        decode(raw, "t.csv", "polish")


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not text"),
        (bytes(100), "binary data"),
        ("a: 1".encode("utf-16-le"), "no byte-order mark"),
        (codecs.BOM_UTF8 + b"a: 1\nb: \xe9\n", "line 2"),
        ("a: 1".encode("utf-16") + b"x", "line 1"),
        ("a: 1".encode("utf-32"), "UTF-32"),
    ],
)
def test_what_is_not_text_is_refused(raw, cause):
    with pytest.raises(FileError, match=f"^game: .*{cause}"):
        decode(raw, "game")


def test_a_character_that_the_encoding_lacks_is_named():
    with pytest.raises(FileError, match="Ж"):
        encode("name: Ж", Encoding("cp1252", bom=False))


def test_reading_keeps_line_ends_and_drops_the_mark(tmp_path):
    (tmp_path / "game").write_text(TEXT, "utf-16", newline="")
    assert read_text(tmp_path / "game") == TEXT


def test_the_size_limit(tmp_path):
    path = tmp_path / "game"
    path.write_bytes(b"#" * MAX_BYTES)
    assert len(read_bytes(path)) == MAX_BYTES
    path.write_bytes(b"#" * (MAX_BYTES + 1))
    with pytest.raises(FileError, match="limit of 5 MB"):
        read_bytes(path)


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    with pytest.raises(FileError, match="absent: no such file"):
        read_bytes(tmp_path / "absent")
    with pytest.raises(FileError, match="a folder"):
        read_bytes(tmp_path)


def test_a_forbidden_file(tmp_path, monkeypatch):
    def forbid(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "open", forbid)
    with pytest.raises(FileError, match="no permission"):
        read_bytes(tmp_path / "game")


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/zero")
def test_an_endless_device():
    with pytest.raises(FileError, match="limit"):
        read_bytes(Path("/dev/zero"))
