from tests.ui.de18.helpers import sit  # noqa: F401
from tests.ui.shell.helpers import desk, plug  # noqa: F401
