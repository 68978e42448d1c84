import sys
import warnings
from pathlib import Path

import pytest

from installed import Failure, Program


def test_a_deprecated_call_of_ours_fails_a_test():
    with pytest.raises(DeprecationWarning):
        warnings.warn_explicit("old", DeprecationWarning, "save.py", 1, module="ufr_desktop.storage.save")


def test_a_deprecated_call_of_ours_fails_an_installed_run_but_a_library_s_does_not(tmp_path):
    python = Program(Path(sys.executable), tmp_path)
    warn = "import warnings; warnings.warn_explicit('old', DeprecationWarning, '/lib/{}/a.py', 7); print(1)"
    assert python.run("-c", warn.format("openpyxl")).strip() == "1"
    with pytest.raises(Failure, match=r"ufr_desktop/a\.py:7"):
        python.run("-c", warn.format("ufr_desktop"))
