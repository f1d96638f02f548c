"""Finds a method by its name."""

from functools import cache
from typing import cast

from quoth.errors import RequestError
from quoth.kinds.task import Method
from quoth.plugins import plugins
from quoth.request import Kind


def kind_of_method(name: str) -> Kind | None:
    """The kind that a method belongs to, if it serves only one."""
    kinds = [key.partition(".")[0] for key in plugins("methods") if key.endswith(f".{name}")]
    return cast(Kind, kinds[0]) if len(kinds) == 1 and name != "auto" else None


@cache
def find_method(kind: Kind, name: str, variant: str) -> Method:
    offered = {
        key.removeprefix(f"{kind}."): point
        for key, point in plugins("methods").items()
        if key.startswith(f"{kind}.") or "." not in key
    }
    if name not in offered:
        if other := kind_of_method(name):
            raise RequestError(f"the method {name} is for the kind {other}, not {kind}")
        known = sorted({key.rpartition(".")[2] for key in plugins("methods")})
        raise RequestError(f"unknown method {name!r}: choose from {', '.join(known)}")
    method = offered[name].load()
    variants = getattr(method, "variants", ())
    if variant and variant not in variants:
        choice = f"choose from {', '.join(variants)}" if variants else "it has none"
        raise RequestError(f"unknown variant {variant!r} of {name}: {choice}")
    return method
