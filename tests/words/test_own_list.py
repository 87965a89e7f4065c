import codecs
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import CompanionError
from companion.words.lexicon import Lexicon
from companion.words.own_list import MAX_WORD_LIST_BYTES, MAX_WORD_LIST_LINES, WordList

CLEAN = "banana\ncafé\nzorp\n"


def read(text):
    return WordList.from_bytes("ours.txt", text if isinstance(text, bytes) else text.encode())


def entries(text):
    return set(read(text).to_stored().upper().split())


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.upper(),
        CLEAN.title(),
        CLEAN.rstrip(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n\n  "),
        unicodedata.normalize("NFD", CLEAN),
        codecs.BOM_UTF8 + CLEAN.encode(),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("latin-1"),
        "# ours\n// more\n; and more\n-----\nbanana # yes\ncafé\nzorp // ours",
        "\"banana\"\n'café'\n“zorp”",
        '[\n  "banana",\n  "café",\n  "zorp"\n]',
        "banana,\ncafé;\nzorp*",
        "1. banana\n2) café\n3\tzorp",
        "- banana\n* café\n• zorp",
        "banana a long fruit\ncafé place\nzorp our own word",
        "banana\ncafé\nzorp our own word",
        "banana\ncafé\nZORP ours",
        "banana: a fruit\ncafé - a place\nzorp (verb) to win",
        "banana=a fruit\ncafé—a place\nzorp\tto win",
        '"banana - a fruit"\n"café"\n"zorp"',
        'Word,Definition\nbanana,"long, yellow"\ncafé,"a place\nfor coffee"\nzorp,\n,\n',
        "sep=;\nid;meaning;word\n1;a fruit;banana\n2;a place;café\n3;to win;zorp",
        "banana\tlong fruit\tyes\ncafé\ta place\tyes\nzorp\twin\tyes",
        "word\n" + CLEAN,
        '"Words"\n' + CLEAN,
        "word\tlanguage\nbanana\ten\ncafé\tfr\nzorp\tours",
        "WORD,Points value\nBANANA,8\nCAFÉ,9\nZORP,15",
        "Food:\nbanana\ncafé\nInvented:\nzorp",
        "Our family words\n\nbanana\ncafé\nzorp",
        "Kitchen table list\t\nbanana\ta fruit\ncafé\ta place\nzorp\tto win",
    ],
)
def test_a_list_is_the_same_however_it_was_saved(saved):
    assert entries(saved) == {"BANANA", "CAFÉ", "ZORP"}


@pytest.mark.parametrize("line", ["ice cream", "don't", "x-ray", "r2d2", "New York City", "etc.", "'tis"])
def test_a_line_that_tiles_cannot_spell_is_left_out_with_a_note(line):
    assert entries(f"banana\n{line}\nzorp") == {"BANANA", "ZORP"}
    (note,) = read(f"banana\n{line}\nzorp").notes
    assert "line 2" in note


def test_notes_say_what_was_cut_short_or_may_be_a_heading():
    assert read(CLEAN).notes == ()
    assert "first word of 1 line, from line 4" in read(CLEAN + "qi life force").notes[0]
    assert "'Word' as a heading" in read("Word\n" + CLEAN).notes[0]
    assert "'word' as a word" in read("word\nwork").notes[0]


@pytest.mark.parametrize(
    "saved",
    [
        "word",
        "cat\nword",
        "word\nwork",
        "word\ta unit\ncat\ta pet",
        "word,notes\nword,\ncat,",
        "word: unit\ncat: pet",
    ],
)
def test_word_can_itself_be_a_word(saved):
    assert "WORD" in entries(saved)


def test_a_no_blames_the_list_since_the_word_may_be_a_real_one():
    assert Lexicon([read(CLEAN)]).check("cat").message == "CAT is not in the chosen word list."


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("", "no words"),
        ("# nothing yet\n", "no words"),
        ("cat dog bird", "several words on line 1"),
        ('["cat", "dog"]', "several words on line 1"),
        ("fish\ncat, dog, bird\n", "several words on line 2"),
        ("a long fruit\tbanana\nour own word\tzorp", "not one word a line"),
        ("2\ncat/S\ndog/SM\n", "spell-checker"),
        (b"%PDF-1.7", "PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
    ],
)
def test_what_cannot_be_read_safely_is_refused_with_its_cause(saved, cause):
    with pytest.raises(CompanionError, match=cause):
        read(saved)


def test_a_list_past_the_limit_is_refused():
    with pytest.raises(CompanionError, match="larger than"):
        read(b"a" * (MAX_WORD_LIST_BYTES + 1))
    with pytest.raises(CompanionError, match="lines"):
        read(b"qi\r" * (MAX_WORD_LIST_LINES + 1))


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(CompanionError, match="no dictionary or file named"):
        WordList.from_file(tmp_path / "gone.txt")
    with pytest.raises(CompanionError, match="folder"):
        WordList.from_file(tmp_path)


def test_the_stored_form_is_fixed():
    stored = "BANANA\nZORP\ncafé\nstraße"
    assert read(CLEAN + "Straße").to_stored() == stored
    lexicon = Lexicon([WordList.from_stored("ours", stored)])
    assert all(lexicon.check(word).valid for word in ("ZORP", "CAFE", "STRASSE"))
    assert lexicon.check("ZROP").suggestions == ("ZORP",)


@given(
    st.lists(st.text("abcxyzéñöß", min_size=2, max_size=8), min_size=2, max_size=12),
    st.sampled_from(["{}", '"{}"', " {} ", "{}\ta meaning", "{}: a meaning", "{} # note", "7. {}"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_any_words_survive_any_saving(words, form, line_end, encoding):
    saved = line_end.join(map(form.format, words)).encode(encoding)
    assert read(saved).to_stored() == WordList("clean", words).to_stored()


@given(st.binary(max_size=60) | st.text("ab é\"',;\t\n#1.-/[", max_size=40) | st.text(max_size=40))
def test_any_file_gives_a_clear_error_or_words_that_count(saved):
    try:
        words = read(saved)
    except CompanionError as error:
        assert "ours.txt" in error.message
    else:
        lexicon = Lexicon([WordList.from_stored("again", words.to_stored())], min_length=1)
        assert len(words) and all(lexicon.check(word).valid for word in words.to_stored().split())
