"""Windows ignores a file's mode, and keeps a list of who may use it. Each call raises `OSError`."""

import ctypes
import sys
from ctypes import byref, wintypes
from functools import cache
from pathlib import Path

assert sys.platform == "win32"

_TOKEN_QUERY, _TOKEN_USER = 0x0008, 1
_FILE_OBJECT = 1
_RIGHTS, _NOT_INHERITED = 0x00000004, 0x80000000  # DACL_ and PROTECTED_DACL_SECURITY_INFORMATION
_SDDL_REVISION = 1

_advapi = ctypes.WinDLL("advapi32", use_last_error=True)
_kernel = ctypes.WinDLL("kernel32")


def shut_to_others(path: Path) -> None:
    """Only this user and the system keep any right to it, or to what a folder holds."""
    passed_on = "OICI" if path.is_dir() else ""
    set_rights(path, f"D:P(A;{passed_on};FA;;;{_this_user()})(A;{passed_on};FA;;;SY)")


def set_rights(path: Path, sddl: str) -> None:
    """The whole list, in Windows' own notation."""
    descriptor, rights, flag = wintypes.LPVOID(), wintypes.LPVOID(), wintypes.BOOL()
    parse = _advapi.ConvertStringSecurityDescriptorToSecurityDescriptorW
    _check(parse(sddl, _SDDL_REVISION, byref(descriptor), None))
    try:
        _check(_advapi.GetSecurityDescriptorDacl(descriptor, byref(flag), byref(rights), byref(flag)))
        parts = wintypes.DWORD(_RIGHTS | _NOT_INHERITED)
        if error := _advapi.SetNamedSecurityInfoW(str(path), _FILE_OBJECT, parts, None, None, rights, None):
            raise ctypes.WinError(error)
    finally:
        _kernel.LocalFree(descriptor)


@cache
def _this_user() -> str:
    """Their SID, which needs no domain controller, as their name would."""
    this_process, token, text = wintypes.HANDLE(-1), wintypes.HANDLE(), wintypes.LPWSTR()
    _check(_advapi.OpenProcessToken(this_process, _TOKEN_QUERY, byref(token)))
    try:
        user, size = (wintypes.LPVOID * 32)(), wintypes.DWORD()  # a TOKEN_USER begins with its SID's address
        _check(_advapi.GetTokenInformation(token, _TOKEN_USER, user, ctypes.sizeof(user), byref(size)))
        _check(_advapi.ConvertSidToStringSidW(wintypes.LPVOID(user[0]), byref(text)))
        return str(text.value)
    finally:
        _kernel.LocalFree(text)
        _kernel.CloseHandle(token)


def _check(succeeded: int) -> None:
    if not succeeded:
        raise ctypes.WinError(ctypes.get_last_error())
