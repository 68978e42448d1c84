from tests.ui.shell.helpers import desk, open_desk, plain_table, plug  # noqa: F401
