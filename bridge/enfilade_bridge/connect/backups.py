"""A backup as a download, and a restore from an upload."""

import asyncio
import logging
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web

from enfilade_bridge.fault import Fault
from enfilade_bridge.server.auth import PRIVATE, owned_bridge, refusing
from enfilade_bridge.server.pending import tcp_of
from enfilade_bridge.store import backup, file
from enfilade_rules.refusal import Json, Refusal

CHUNK_BYTES = 256 * 1024

log = logging.getLogger(__name__)


@refusing
async def download(request: web.Request) -> web.StreamResponse:
    bridge = await owned_bridge(request)
    with _spare_file(request) as copy:
        try:
            await asyncio.to_thread(backup.back_up, bridge.writer.path, copy)
        except Fault as fault:
            raise Refusal("unavailable", f"No backup was made. {fault}") from fault
        response = web.StreamResponse(headers=PRIVATE | {"Content-Type": "application/vnd.sqlite3"})
        # So that half a backup cannot pass for a whole one.
        response.content_length = copy.stat().st_size
        await response.prepare(request)
        with copy.open("rb") as source, suppress(ConnectionError):
            while chunk := await asyncio.to_thread(source.read, CHUNK_BYTES):
                await response.write(chunk)
    return response


@refusing
async def restore(request: web.Request) -> web.Response:
    """Play goes on until the file has proved sound. The answer names the last restore, which this one follows."""
    bridge = await owned_bridge(request)
    if bridge.restoring:
        raise Refusal("conflict", "Another backup is being restored. Wait for it to finish.")
    bridge.restoring = True
    try:
        events = await _take_in(request, bridge.options.data)
    except BaseException:
        bridge.restoring = False
        raise
    bridge.stopping.set()
    return web.json_response({"events": events, "after": bridge.restored and bridge.restored["id"]})


def finish_restore(data: Path) -> Json:
    """With the journal closed."""
    outcome = {"id": uuid.uuid4().hex}
    try:
        replaced = backup.swap_in(data)
    except Fault as fault:
        log.error("The backup was not restored: %s", fault)
        return outcome | {"fault": str(fault)}
    log.warning("A backup was restored. The journal before is now %s.", replaced)
    return outcome | {"replaced": replaced and str(replaced)}


async def _take_in(request: web.Request, data: Path) -> int:
    with _spare_file(request) as upload:
        try:
            with file.explained(upload), upload.open("wb") as target:
                async for chunk in request.content.iter_chunked(CHUNK_BYTES):
                    await asyncio.to_thread(target.write, chunk)
            return await asyncio.to_thread(backup.take_in, upload, data)
        except Fault as fault:
            # Its cure is for a journal, and its path means nothing to whoever chose the file.
            cause = str(fault).replace(str(upload), "That file").removesuffix(f" {file.RESTORE}")
            raise Refusal("invalid_request", f"Nothing was restored. {cause}") from fault


@contextmanager
def _spare_file(request: web.Request) -> Iterator[Path]:
    """Outside the data folder, whose disk may be full. The request may take as long as the file needs."""
    if tcp := tcp_of(request):
        tcp.answered()
        tcp.signed_in()
    with TemporaryDirectory(prefix="enfilade-", ignore_cleanup_errors=True) as folder:
        yield Path(folder) / "backup.sqlite"
