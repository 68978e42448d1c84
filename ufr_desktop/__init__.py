"""Ultimate Fantasy Rails. Only `__version__` and `cli.main` are public; every other name may change."""

__version__ = "0.1.0"
