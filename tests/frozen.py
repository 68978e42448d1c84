"""Finding the records of a package that can be changed in place."""

import dataclasses
import pkgutil
from importlib import import_module

from msgspec import Struct


def changeable_records(package):
    """The names of its public structs and dataclasses that are not frozen."""
    modules = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    return {
        kind.__name__
        for module in modules
        for kind in vars(import_module(module.name)).values()
        if isinstance(kind, type) and kind.__module__ == module.name and _changeable(kind)
    }


def _changeable(kind):
    if kind.__name__.startswith("_"):
        return False
    if issubclass(kind, Struct):
        return not kind.__struct_config__.frozen
    return dataclasses.is_dataclass(kind) and not kind.__dataclass_params__.frozen
