from tests.session.toy import toy_game  # noqa: F401
from tests.ui.shell.helpers import desk, open_desk, plain_table, plug, toy  # noqa: F401
