"""A `cached_property` for short-lived objects: that of Python 3.11 takes a lock on first use."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

__all__ = ["cached_property"]

if TYPE_CHECKING:
    from functools import cached_property
else:

    class cached_property:
        """Worked out when first read, and from then on a plain attribute."""

        def __init__(self, work_out: Callable[[Any], Any]) -> None:
            self.work_out, self.name, self.__doc__ = work_out, work_out.__name__, work_out.__doc__

        def __get__(self, instance: object, owner: type | None = None) -> Any:
            if instance is None:
                return self
            value = self.work_out(instance)
            setattr(instance, self.name, value)
            return value
