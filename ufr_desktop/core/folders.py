"""The user's own folders. Nothing is written anywhere else unless the user names the place."""

import os
from pathlib import Path

import platformdirs


def user_folder(*parts: str) -> Path:
    """A folder such as `games`, `boards` or `logs`, not yet created. `UFR_HOME` moves them all."""
    home = os.environ.get("UFR_HOME") or platformdirs.user_data_dir("ultimate-fantasy-rails", False)
    return Path(home).joinpath(*parts)
