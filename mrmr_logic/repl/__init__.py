"""A Prolog-style top level over a model, a dataset and the user's own rules."""

from .toplevel import run
from .workspace import Host, Workspace

__all__ = ["Host", "Workspace", "run"]
