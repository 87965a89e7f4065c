import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import CompanionError
from companion.text import capitals, decode_text


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "latin-1"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_text_reads_the_same_however_it_was_saved(encoding, line_end):
    text = "café\nBÄREN\nniño\nÉTÉ\n"
    assert decode_text(text.replace("\n", line_end).encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be"])
def test_cyrillic_in_unicode_is_read(encoding):
    assert decode_text("КОТ\nДОМ".encode(encoding)) == "КОТ\nДОМ"


def test_accents_are_composed_and_invisible_marks_dropped():
    assert decode_text("\ufeffcafe\u0301\u200b\n\ufeffok".encode()) == "café\nok"


@pytest.mark.parametrize(
    "data",
    [
        "кот\nдом".encode("cp1251"),
        "КОТ".encode("cp1251"),
        "café\nbären".encode("cp850"),
        "café\nbären".encode("mac_roman"),
        "café\n".encode() + "bären".encode("latin-1"),
        "cat".encode("utf-16")[:-1],
    ],
)
def test_an_encoding_that_would_be_misread_is_refused(data):
    with pytest.raises(CompanionError, match="save it as UTF-8"):
        decode_text(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"%PDF-1.7", "a PDF"), (b"PK\3\4", "office document"), (bytes(range(256)), "not a text file")],
)
def test_what_is_not_text_is_named(data, cause):
    with pytest.raises(CompanionError, match=f"list.txt is .*{cause}"):
        decode_text(data, "list.txt")


@given(st.binary(max_size=40))
def test_any_bytes_give_clean_text_or_a_refusal(data):
    try:
        text = decode_text(data)
    except CompanionError as error:
        assert error.message.startswith("The file")
    else:
        assert not set(text) & set("\r\0\ufeff")


def test_capitals_keep_one_letter_to_a_tile():
    assert capitals("straße e\u0301") == "STRAßE É"
