"""Visiting the nodes of a tree, however deep it is."""

from collections.abc import Iterator, Sequence
from typing import Protocol, Self, TypeVar


class _Parent(Protocol):
    @property
    def children(self) -> Sequence[Self]: ...


AnyNode = TypeVar("AnyNode", bound=_Parent)


def walk(root: AnyNode) -> Iterator[tuple[AnyNode, Sequence[bool], bool]]:
    """Each node as it is entered and, if it has children, as it is left.

    With it come whether each node on its path is a last child, and whether it is being left.
    """
    stack: list[tuple[AnyNode, Sequence[bool], bool]] = [(root, (), False)]
    while stack:
        node, path, is_leaving = step = stack.pop()
        yield step
        if node.children and not is_leaving:
            stack.append((node, path, True))
            stack += [
                (child, (*path, child is node.children[-1]), False) for child in reversed(node.children)
            ]
