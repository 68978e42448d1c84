from tests.ui.helpers import plain_screen, start_program  # noqa: F401
from tests.ui.network.helpers import room  # noqa: F401
