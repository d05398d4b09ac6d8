"""The Python package against plain HTTP."""
