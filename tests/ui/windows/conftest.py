from tests.session.toy import toy_game  # noqa: F401
from tests.ui.helpers import manager, plain_screen, plug, start_program, toy  # noqa: F401
