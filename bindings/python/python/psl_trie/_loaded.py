"""Recognizes the objects of optional packages."""

import sys


def is_instance(value: object, package: str, *classes: str) -> bool:
    """Imports nothing: an object cannot come from a package that is not loaded."""
    module = sys.modules.get(package)
    return module is not None and isinstance(value, tuple(getattr(module, name) for name in classes))
