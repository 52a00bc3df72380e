import pickle

import pytest

from crib._frozen import Frozen


class Peg(Frozen):
    hole: int
    seat: int
    colour: str = "red"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"hole": 1}, "Peg needs the field 'seat'"),
        ({"hole": 1, "seat": 0, "color": "red"}, "Peg has no field 'color'"),
    ],
)
def test_a_missing_or_unknown_field_is_named(fields, cause):
    with pytest.raises(TypeError, match=cause):
        Peg(**fields)


def test_fields_come_in_the_order_declared_with_their_defaults():
    assert repr(Peg(seat=0, hole=1)) == "Peg(hole=1, seat=0, colour='red')"


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_pickle_from_before_a_field_was_added_gets_its_default(protocol):
    older = Peg(hole=1, seat=0, colour="blue")
    del vars(older)["colour"]
    assert pickle.loads(pickle.dumps(older, protocol)) == Peg(hole=1, seat=0, colour="red")
