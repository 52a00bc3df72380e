"""What the results, views and events have in common. Each is a frozen dataclass."""

from dataclasses import fields
from typing import Any, TypeVar

Named = TypeVar("Named")


def public(thing: Named) -> Named:
    """Pickles and tracebacks then say `crib.Name`, so its module may move."""
    thing.__module__ = "crib"
    return thing


class Result:
    """A field that is added after a release needs a plain default, which older pickles then get."""

    def __init_subclass__(cls) -> None:
        if cls.__module__.startswith("crib._"):
            public(cls)

    def as_dict(self) -> dict[str, Any]:
        """The fields as plain values for JSON, with cards as text."""
        names = [field.name for field in fields(self)]  # type: ignore[arg-type]
        return {name: _plain(getattr(self, name)) for name in names}

    def _repr_html_(self) -> str | None:
        from crib._notebook import as_html

        return as_html(type(self).__name__, self.as_dict())


def _plain(value: object) -> object:
    if isinstance(value, Result):
        return value.as_dict()
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    is_card = isinstance(value, int) and type(value) not in (int, bool)
    return str(value) if is_card else value
