from hypothesis import given
from hypothesis import strategies as st

from tbcap_tui.captioning.signature import Signature


@given(st.text("ab:|-"))
def test_any_stored_text_comes_back_as_it_was(text):
    assert str(Signature.parse(text)) == text


def test_settings_are_compared_whole_and_not_as_pieces_of_text():
    signature = Signature.parse("model:a/meteor:no-synonyms|tokens:64|numerals:no")
    assert signature.holds(Signature.of(tokens=64, numerals=False))
    assert not signature.holds(Signature.of(tokens=6))
    assert signature.get("meteor") is None
    assert str(signature.without("model") | Signature.of(tokens=8)) == "tokens:8|numerals:no"
