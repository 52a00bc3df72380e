import pickle
from dataclasses import dataclass, fields
from typing import get_type_hints

import pytest

import crib
from crib._result import Result

PUBLIC = [getattr(module, name) for module in (crib, crib.events) for name in module.__all__]
RESULTS = [one for one in PUBLIC if isinstance(one, type) and issubclass(one, Result)]


@dataclass(frozen=True, kw_only=True)
class Peg(Result):
    hole: int
    colour: str = "red"


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_pickle_from_before_a_field_was_added_gets_its_default(protocol):
    older = Peg(hole=1, colour="blue")
    del vars(older)["colour"]
    assert pickle.loads(pickle.dumps(older, protocol)).as_dict() == {"hole": 1, "colour": "red"}


def test_every_result_is_a_frozen_dataclass_whose_types_a_host_can_read():
    assert len(RESULTS) > 30
    for kind in RESULTS:
        assert kind.__dataclass_params__.frozen, kind
        assert get_type_hints(kind).keys() >= {field.name for field in fields(kind)}, kind
