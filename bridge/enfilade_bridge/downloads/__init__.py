"""The JavaScript that the bridge hands out, and its zips."""

import io
import json
import zipfile
from pathlib import Path

from enfilade_rules.refusal import Json

_IN_WHEEL = Path(__file__).parent.parent / "vtt_module"
VTT_MODULE = _IN_WHEEL if _IN_WHEEL.is_dir() else Path(__file__).parents[3] / "vtt_module"


def zipped(tabletop: str, name: str, manifest: Json) -> bytes:
    """That tabletop's folder and the shared ones, with its manifest at the top under that name."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for folder in ("core", "ui", tabletop, "lang"):
            for path in filter(Path.is_file, sorted((VTT_MODULE / folder).rglob("*"))):
                archive.writestr(path.relative_to(VTT_MODULE).as_posix(), path.read_bytes())
        archive.writestr(name, json.dumps(manifest, indent=2))
    return buffer.getvalue()
