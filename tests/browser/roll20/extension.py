from contextlib import contextmanager
from zipfile import ZipFile

from tests.browser.lean import lean_options
from tests.browser.roll20.roll20 import PATIENCE_MS, Chromium
from tests.browser.roll20.site import HOST, serve_stand_in


@contextmanager
def load_extension(playwright, archive, folder):
    """Chromium with the extension from that zip, and a stand-in in place of Roll20's site."""
    extension = folder / "extension"
    ZipFile(archive).extractall(extension)
    with serve_stand_in() as port:
        options = lean_options(f"MAP {HOST} 127.0.0.1:{port}")
        options["args"] += [f"--disable-extensions-except={extension}", f"--load-extension={extension}"]
        options["args"] += ["--ignore-certificate-errors", "--force-prefers-reduced-motion"]
        context = playwright.chromium.launch_persistent_context(folder / "profile", **options)
        context.set_default_timeout(PATIENCE_MS)
        yield Chromium(context)
        context.close()
