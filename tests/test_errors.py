from hypothesis import given
from hypothesis import strategies as st

from crib._errors import quoted, shown


def test_a_message_keeps_joiners_and_new_emoji_as_a_name_does():
    name = "علی\u200cرضا 👩\u200d👧 \U0001faff"
    assert shown(name) == f"'{name}'"
    assert shown("a\u200db\x1b\n\u202e") == r"'a\u200db\x1b\n\u202e'"


@given(st.lists(st.sampled_from("'\"\\ a\n\t\x00\x7f\xa0é\u202e\ud800\U000e0001")).map("".join))
def test_other_text_is_quoted_as_python_does(text):
    assert quoted(text) == repr(text)
