"""One module of exercises for each lesson. Any `Exercise` that a module names is found."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from reco_helpers.course.checker.exercise import Exercise


def declared() -> list[Exercise]:
    modules = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
    values = [value for module in modules for value in vars(module).values()]
    return [value for value in values if isinstance(value, Exercise)]


@cache
def by_name() -> dict[str, Exercise]:
    return {exercise.name: exercise for exercise in declared()}
