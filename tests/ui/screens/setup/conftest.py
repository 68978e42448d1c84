from tests.ui.helpers import manager, plain_screen, plug, start_program  # noqa: F401
