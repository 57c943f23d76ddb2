import copy
import gettext
import json
import pickle

import pytest

from tretten_replay.game.errors import UnreadableError
from tretten_replay.text.message import Flag, Message, joined
from tretten_replay.text.translation import translated
from tretten_replay.text.words import count_hands, either


class Shouting(gettext.NullTranslations):
    def gettext(self, message):
        return f"<{message}>"

    def ngettext(self, one, other, count):
        return f"<{other}>"


def sample():
    return Message(
        "{who} won {hands}: see {flag}",
        who=either(["{Ada}", "Bo", "Cam"]),
        hands=count_hands(1),
        flag=Flag("json"),
    )


def test_it_is_its_english():
    assert sample() == "{Ada}, Bo or Cam won 1 hand: see --json"
    assert (type(str(sample())), json.dumps(count_hands(2000))) == (str, '"2,000 hands"')


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_each_part_is_translated_and_no_name(copied):
    said = translated(copied(sample()), Shouting(), spell=lambda flag: flag.name.upper())
    assert said == "<<{Ada}, Bo or Cam> won <1 hands>: see JSON>"


def test_an_error_keeps_its_message():
    error = UnreadableError(Message("no {what}").fill(what="deal"), line=3)
    assert (str(error), translated(error.message, Shouting())) == (
        "line 3: no deal",
        "<line 3>: <no deal>",
    )


def test_empty_parts_are_left_out():
    assert (joined(" · ", ["a", None, "", "{b}"]), joined(" · ", [])) == ("a · {b}", "")
