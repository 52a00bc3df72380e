"""A base for read-only results. Importing dataclasses would take longer than all of crib."""

from __future__ import annotations

from crib._result import Result, _plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, ClassVar, Self, dataclass_transform
else:

    def dataclass_transform(**_: object) -> object:
        return lambda cls: cls


_new, _set = object.__new__, object.__setattr__


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Frozen(Result):
    """Subclasses annotate their fields, and are built with every field named.

    A field that is added after a release needs a default, as a value in the class. Older callers
    and older pickles then get that.
    """

    _names: ClassVar[tuple[str, ...]] = ()
    _defaults: ClassVar[dict[str, object]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._names = tuple(dict.fromkeys([*cls._names, *cls.__annotations__]))
        cls._defaults = {name: getattr(cls, name) for name in cls._names if hasattr(cls, name)}

    def __init__(self, **fields: object) -> None:
        if tuple(fields) != self._names:
            fields = self._completed(fields)
        self.__dict__.update(fields)

    @classmethod
    def _adopt(cls, fields: dict[str, Any]) -> Self:
        """Takes over a dict of every field in order, which is quicker than checking a copy."""
        made = _new(cls)
        _set(made, "__dict__", fields)
        return made

    def __setstate__(self, fields: dict[str, object]) -> None:
        self.__dict__.update(fields)
        for name, default in self._defaults.items():
            self.__dict__.setdefault(name, default)

    def _completed(self, given: dict[str, object]) -> dict[str, object]:
        """Every field, in the order declared."""
        fields = self._defaults | given
        for name in (*fields, *self._names):
            if name not in self._names:
                raise TypeError(f"{type(self).__name__} has no field {name!r}")
            if name not in fields:
                raise TypeError(f"{type(self).__name__} needs the field {name!r}")
        return {name: fields[name] for name in self._names}

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is read-only")

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"{type(self).__name__} is read-only")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(frozenset(vars(self).items()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"

    def as_dict(self) -> dict[str, Any]:
        """The fields as plain values for JSON, with cards as text."""
        return {name: _plain(value) for name, value in vars(self).items()}


STORED = vars(Result)["__dict__"]  # an instance's own dict, whatever its class calls `__dict__`


class _Unbuilt:
    """Stands in the class for a field, until the instance has its own."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, made: Frozen | None, owner: type[Frozen]) -> object:
        try:
            return (owner._defaults if made is None else made.__dict__)[self._name]
        except KeyError:
            raise AttributeError(f"{owner.__name__} has no value for {self._name!r}") from None


def build_when_read(kind: type[Frozen], names: Iterable[str]) -> None:
    """Lets instances begin without these fields. The class's `__dict__` must then fill them in."""
    for name in names:
        setattr(kind, name, _Unbuilt(name))
