"""Who besides its owner may use a file, on any system."""

import ctypes
import re
import stat
import sys


def open_to_all(folder):
    if sys.platform == "win32":
        from ufr_desktop.network.windows_rights import set_rights

        set_rights(folder, "D:P(A;OICI;FA;;;WD)")
    else:
        folder.chmod(0o777)


def is_private(path):
    if sys.platform != "win32":
        return not stat.S_IMODE(path.stat().st_mode) & 0o077
    advapi, rights = ctypes.WinDLL("advapi32"), 4
    descriptor, size, text = ctypes.create_string_buffer(4096), ctypes.c_ulong(), ctypes.c_wchar_p()
    assert advapi.GetFileSecurityW(str(path), rights, descriptor, len(descriptor), ctypes.byref(size))
    in_words = advapi.ConvertSecurityDescriptorToStringSecurityDescriptorW
    assert in_words(descriptor, 1, rights, ctypes.byref(text), None)
    allowed = set(re.findall(r"\(A;[^)]*;([^;)]+)\)", text.value)) - {"SY"}
    return len(allowed) == 1 and not allowed & {"WD", "AU", "BU", "BA"}  # groups: from everyone to the admins
