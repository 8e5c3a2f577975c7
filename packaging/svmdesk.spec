# The stand-alone application. `python3 packaging/bootstrap.py build` runs this.
import re
import shutil
import subprocess
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from PySide6.QtGui import QImage

sys.path.insert(0, str(Path(SPECPATH).parent))  # `collect_submodules` must find this checkout

from svmdesk import __version__
from svmdesk.ui.shell.help import LIBRARIES

HERE = Path(SPECPATH)
ROOT = HERE.parent
UNUSED_MODULES = [
    *("matplotlib", "PIL", "pandas", "tkinter", "pytest", "_pytest", "hypothesis", "mypy"),
    *("openpyxl", "setuptools", "pygments", "rich", "pyqtgraph.opengl", "pyqtgraph.examples"),
    *("PySide6.QtNetwork", "PySide6.QtQml", "PySide6.QtQuick", "PySide6.QtDBus"),
]
UNUSED_FILES = re.compile(
    r"Qt6?(Quick|Qml|Pdf|VirtualKeyboard|EglFS|EglFs|Network)|opengl32sw|__pycache__"
    r"|imageformats.libq(tiff|webp|tga|wbmp|gif|jpeg|pdf)|plugins.(egldeviceintegrations|generic|networkinformation|tls)"
    r"|platforms.libq(eglfs|linuxfb|minimal|vkkhr|vnc)|libqgtk3|lib(gtk|gdk)"
    r"|translations.(?!qtbase_ja)|pyqtgraph.(colors.maps|icons.peegee)"
    r"|sklearn.datasets.(images|tests|data.(?!iris))"
)

# Each library's own licence files travel with its metadata.
notices = [entry for name in LIBRARIES for entry in copy_metadata(name, recursive=True)]
analysis = Analysis(
    [str(HERE / "launcher.py")],
    pathex=[str(ROOT)],
    datas=[
        (str(ROOT / "resources"), "svmdesk/resources"),
        *notices,
        *(
            entry
            for name in ("ziamath", "ziafont", "latex2mathml", "chardet")
            for entry in collect_data_files(name)
        ),
    ],
    # Views, overlay layers and the solver's modules are imported by name.
    hiddenimports=[
        name
        for package in ("svmdesk", "chardet", "ziamath", "platformdirs")
        for name in collect_submodules(package)
    ],
    excludes=UNUSED_MODULES,
    # numba finds its cache by the source file, and `compiler` names the cache after the sources.
    module_collection_mode={"svmdesk.solver": "py"},
)
binaries, datas = (
    [entry for entry in part if not UNUSED_FILES.search(entry[0])]
    for part in (analysis.binaries, analysis.datas)
)

if sys.platform == "linux":  # system libraries that only the dropped plug-ins needed go too
    system = {
        name: source
        for name, source, kind in binaries
        if name.startswith("lib") and kind == "BINARY"
    }
    roots = [source for name, source, kind in binaries if name not in system and kind != "SYMLINK"]
    needed = {name for source in roots for name, _ in get_imports(source)}
    binaries = [
        entry
        for entry in binaries
        if entry[0] not in system or entry[0] in needed or "python" in entry[0]
    ]

icon = Path(workpath) / {"win32": "icon.ico", "darwin": "icon.icns"}.get(sys.platform, "icon.png")
QImage(str(ROOT / "resources/icon.svg")).save(str(icon))
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="svmdesk",
    console=False,
    argv_emulation=True,
    icon=None if sys.platform == "linux" else str(icon),
)
folder = COLLECT(program, binaries, datas, name="svmdesk")
if sys.platform == "linux":
    # Libraries that wheels bring in their own `.libs` were patched, and do not survive stripping.
    inside = Path(DISTPATH) / "svmdesk/_internal"
    libraries = [
        *inside.glob("libpython*"),
        *inside.glob("python3*/lib-dynload/*.so"),
        *inside.glob("llvmlite/binding/*.so"),
    ]
    subprocess.run(["strip", *libraries], check=True)

if sys.platform == "darwin":
    kind = {
        "CFBundleTypeName": "svmdesk document",
        "CFBundleTypeExtensions": ["svmdesk"],
        "CFBundleTypeRole": "Editor",
    }
    BUNDLE(
        folder,
        name="svmdesk.app",
        icon=str(icon),
        version=__version__,
        info_plist={"CFBundleDocumentTypes": [kind], "NSHighResolutionCapable": True},
    )
else:
    for extra in (HERE / ("windows" if sys.platform == "win32" else "linux")).iterdir():
        shutil.copy(extra, Path(DISTPATH) / "svmdesk")
