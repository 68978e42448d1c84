import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ufr_desktop.core.decoding import decode
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.resources import bundled

SAVED = {
    "UTF-8": lambda text: text.encode(),
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16 LE": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
}
SHORT = ["", "a", "é", "€", "£20", "ÄÖÜ", "A = Köln\r\n", "~ ~ . ^ @ #\n", "# coding: cp1252\n# café"]


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_every_bundled_pack_file_reads_the_same_in_each_encoding(form, line_end):
    files = sorted(bundled("maps").glob("*/*"))
    assert len(files) > 10
    for file in files:
        text = file.read_text("utf-8-sig").replace("\n", line_end)
        if form == "Windows-1252":
            text = text.encode("cp1252", "replace").decode("cp1252")
        assert decode(SAVED[form](text)) == text, file


@pytest.mark.parametrize("form", SAVED)
def test_very_short_files_and_one_accent_in_a_long_one(form):
    for text in [*SHORT, ". . m\n" * 30_000 + "# Zürich\n" + "~ ~\n" * 100]:
        assert decode(SAVED[form](text)) == text


@settings(derandomize=True, max_examples=200)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_utf_8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"a\0b", b"\x81\x8d", b"\xff\xfea\0b"])
def test_bytes_that_are_no_text_are_refused(data):
    with pytest.raises(BadInput, match="not text in UTF-8, UTF-16 or Windows-1252"):
        decode(data)
