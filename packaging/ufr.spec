"""PyInstaller's recipe for Linux, Windows and macOS. Run it through build.py.

With `-- --bare` it freezes an empty Qt window in the same way, as startup.py's baseline.
"""

import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis

HERE = Path(SPECPATH)  # noqa: F821  PyInstaller defines it
sys.path[:0] = [str(HERE), str(HERE.parent)]

import contents  # noqa: E402
import notices  # noqa: E402
from ufr_desktop import __version__  # noqa: E402

bare = "--bare" in sys.argv[1:]
name = "bare" if bare else "ufr"
icons = contents.ROOT / "assets" / "icons"

found = Analysis(
    [str(HERE / "bare_window.py" if bare else contents.ROOT / "ufr_desktop" / "__main__.py")],
    pathex=[str(contents.ROOT)],
    hiddenimports=[] if bare else [*contents.own_modules(), "_cffi_backend"],  # miniaudio's C code imports it
    datas=[]
    if bare
    else [(str(contents.ROOT / folder), f"ufr_desktop/data/{folder}") for folder in contents.DATA],
    excludes=contents.UNUSED_MODULES,
    runtime_hooks=[] if bare else [str(HERE / "without_linear_algebra.py")],
)
binaries, datas = contents.trimmed(found.binaries), contents.trimmed(found.datas)
scripts = contents.quickened(found.scripts, Path(workpath))  # noqa: F821  PyInstaller defines it
if not bare:
    licences = Path(workpath, "licences")  # noqa: F821  PyInstaller defines it
    loader = ("PyInstaller", "", "EXECUTABLE")
    notices.write(licences, [loader, *found.pure, *binaries])
    datas += [(f"licences/{licence.name}", str(licence), "DATA") for licence in sorted(licences.iterdir())]
modules = PYZ(found.pure)


def executable(name, console):
    return EXE(
        modules,
        scripts,
        [("X utf8", None, "OPTION")],  # accents in paths must work where no locale is set
        name=name,
        console=console,
        exclude_binaries=True,
        upx=False,
        icon=str(icons / "application.ico") if sys.platform == "win32" else None,
    )


executables = [executable(name, console=sys.platform != "darwin")]
if sys.platform == "win32" and not bare:  # a Windows program has a console either always or never
    executables.append(executable(contents.TITLE, console=False))
folder = COLLECT(*executables, binaries, datas, name=name, upx=False)

if sys.platform == "darwin" and not bare:
    from PyInstaller.building.osx import BUNDLE

    identifier = f"org.{contents.NAME}"
    saved_game = {
        "UTTypeIdentifier": f"{identifier}.game",
        "UTTypeDescription": f"{contents.TITLE} game",
        "UTTypeConformsTo": ["public.data"],
        "UTTypeTagSpecification": {"public.filename-extension": ["ufr"]},
    }
    opens = {
        "CFBundleTypeName": saved_game["UTTypeDescription"],
        "CFBundleTypeRole": "Editor",
        "LSHandlerRank": "Owner",
        "LSItemContentTypes": [saved_game["UTTypeIdentifier"]],
    }
    BUNDLE(
        folder,
        name=f"{contents.TITLE}.app",
        icon=str(icons / "application.icns"),
        bundle_identifier=f"{identifier}.ufr",
        version=__version__,
        info_plist={
            "UTExportedTypeDeclarations": [saved_game],
            "CFBundleDocumentTypes": [opens],
            "CFBundleURLTypes": [
                {"CFBundleURLName": f"{identifier}.invitation", "CFBundleURLSchemes": ["ufr"]}
            ],
            "NSLocalNetworkUsageDescription": "To host and join tables in the same room.",
        },
    )
