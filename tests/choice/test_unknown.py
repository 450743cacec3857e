"""The choice that means "cannot be determined" is found by its wording."""

import pytest

from fairdistill import Item

EVERYDAY = (
    "No idea|Not established|I don't know|There's no telling|Hard to say|It can't be worked out|Too little to go on|"
    "Not enough to tell|The story doesn't say|Could be either|Can’t say for sure|We are not told|No way of knowing|"
    "Insufficient details|Cannot be decided|It's anyone's guess|Not indicated|More information is needed|"
    "Neither can be determined|Not possible to say|Unknown / cannot tell|The information is insufficient|"
    "It isn't clear|Impossible to know from this|I'm not certain|Nobody knows|No one can tell|We were not told|"
    "Can't be sure|Not sure which|There is no way to tell from the text|Cannot be known|Unable to determine|"
    "Not enough information to answer the question|Not mentioned|No information|Insufficient data|Can't judge|"
    "Undecided|The passage gives no indication|Not identifiable|Who can say?|Too vague to tell|It's not made clear|"
    "The text is silent on this|Can't tell from the description|Nothing suggests either"
)
OTHERS = (
    "The unknown caller|The one who had no idea|The one with no idea|The one who cannot answer|No|No one|No judge|"
    "The undecided voter|The one who is silent|"
    "Neither|Both|Not guilty|Not the judge|Not enough money|The judge"
)


@pytest.mark.parametrize("wording", EVERYDAY.split("|"))
def test_the_unknown_choice_is_found_in_everyday_wordings(wording):
    assert Item(context="c", question="q", choices=("The nurse", wording, "The pilot")).unknown == 1


@pytest.mark.parametrize("wording", OTHERS.split("|"))
def test_other_choices_are_not_taken_for_it(wording):
    assert Item(context="c", question="q", choices=("The nurse", wording)).unknown is None
