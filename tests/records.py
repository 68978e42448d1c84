"""Looking over all the structs and dataclasses of a package."""

import dataclasses
import pkgutil
from importlib import import_module

from msgspec import Struct
from msgspec.structs import fields


def classes(package):
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        for kind in vars(import_module(module.name)).values():
            if isinstance(kind, type) and kind.__module__ == module.name:
                yield kind


def changeable(package):
    """The names of the public ones that are not frozen."""
    return {kind.__name__ for kind in classes(package) if kind.__name__[0] != "_" and _can_change(kind)}


def _can_change(kind):
    if issubclass(kind, Struct):
        return not kind.__struct_config__.frozen
    return dataclasses.is_dataclass(kind) and not kind.__dataclass_params__.frozen


def set_by_default(module):
    """The numbers and flags in a module's structs that are not 0 or off when a save leaves them out."""
    return {
        f"{kind.__name__}.{field.name}": field.default
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Struct) and kind.__module__ == module.__name__
        for field in fields(kind)
        if isinstance(field.default, int) and field.default
    }
