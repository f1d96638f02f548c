"""Changes JSON and XML node by node. Changed byte by byte, they would seldom still parse."""

import copy
import json
import re
from collections.abc import Callable
from random import Random
from typing import Any
from xml.etree import ElementTree

Mutate = Callable[[str], str]

_ODD_VALUES = (None, True, 0, -1, 1.5, 1e300, 2**70, float("nan"), "", " ", "\ud83d", [], {}, [0])
_XML_PART = re.compile(r"^<.*?(?=^====|\Z)", re.MULTILINE | re.DOTALL)


def mutate_json(source: str, mutate: Mutate, random: Random) -> str:
    root = [json.loads(source)]
    holders: list[Any] = [root]
    slots = []
    for holder in holders:
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            slots.append((holder, key))
            if isinstance(holder[key], dict | list):
                holders.append(holder[key])
    holder, key = random.choice(slots)
    other, other_key = random.choice(slots)
    value, roll = holder[key], random.random()
    if isinstance(value, str) and roll < 0.8:
        holder[key] = mutate(value)
    elif isinstance(value, list) and value and roll < 0.5:
        value.append(random.choice(value))
    elif random.random() < 0.3 and holder is not root:
        del holder[key]
    else:
        holder[key] = copy.deepcopy(random.choice([*_ODD_VALUES, *[other[other_key]] * 5]))
    return json.dumps(root[0])


def mutate_xml(source: str, mutate: Mutate, random: Random) -> str:
    """`source` may be the parts of a package, of which one is changed."""
    part = random.choice(list(_XML_PART.finditer(source)))
    root = ElementTree.fromstring(part[0])
    nodes = list(root.iter())
    node, roll = random.choice(nodes), random.random()
    if node.attrib and roll < 0.4:
        name = random.choice(node.keys())
        node.set(name, mutate(node.attrib[name]))
    elif not len(node) and roll < 0.7:
        node.text = mutate(node.text or "")
    elif len(node) and roll < 0.7:
        del node[random.randrange(len(node))]
    else:
        node.insert(random.randint(0, len(node)), copy.deepcopy(random.choice(nodes)))
    return (
        f"{source[: part.start()]}{ElementTree.tostring(root, 'unicode')}\n{source[part.end() :]}"
    )


BY_NODE = {
    **dict.fromkeys(("json", "request"), mutate_json),
    **dict.fromkeys(("xml", "docx", "epub"), mutate_xml),
}
