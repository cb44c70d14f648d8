"""The JavaScript that the bridge hands out, and its zips."""

import io
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

_IN_WHEEL = Path(__file__).parent.parent / "vtt_module"
VTT_MODULE = _IN_WHEEL if _IN_WHEEL.is_dir() else Path(__file__).parents[3] / "vtt_module"


def zipped(folders: Iterable[str], extra: Mapping[str, str]) -> bytes:
    """Those folders of the module, and the `extra` files, which take the place of any with their names."""
    files = {
        path.relative_to(VTT_MODULE).as_posix(): path.read_bytes()
        for folder in folders
        for path in sorted((VTT_MODULE / folder).rglob("*"))
        if path.is_file()
    }
    files |= {name: text.encode() for name, text in extra.items()}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
