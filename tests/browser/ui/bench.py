"""A page that holds one piece of the kit. Its files come straight from the checkout."""

from pathlib import Path
from urllib.parse import urlsplit

HERE = Path(__file__).parent
VTT = HERE.parents[2] / "vtt_module"
PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Bench</title>
<link rel="stylesheet" href="/vtt/ui/enfilade.css"><script type="module" src="/bench.js"></script>
<form></form>"""
TRAP = '<img src=x onerror="throw new Error()">'


def field(name, kind, **more):
    return {"name": name, "label": name.title(), "kind": kind, "required": "default" not in more} | more


def choices(*values):
    return [{"value": value, "label": value.title()} for value in values]


def _serve(route):
    path = urlsplit(route.request.url).path
    if path == "/":
        route.fulfill(
            body=PAGE, content_type="text/html", headers={"Content-Security-Policy": "default-src 'self'"}
        )
    elif path.endswith(".js"):
        file = HERE / "bench.js" if path == "/bench.js" else VTT / path.removeprefix("/vtt/")
        route.fulfill(path=file, content_type="text/javascript")
    else:
        route.fulfill(path=VTT / path.removeprefix("/vtt/"))


class Bench:
    def __init__(self, page, origin="http://bench.invalid"):
        self.page = page
        page.route(f"{origin}/**", _serve)
        page.goto(origin)
        page.wait_for_function("() => globalThis.bench")

    def mount(self, file, export, *args):
        self.page.evaluate(
            "async ([file, name, args]) => bench.mount((await bench.kit(file))[name](...args))",
            [file, export, args],
        )

    def mount_asking(self, file, export, **parts):
        """For the pieces that take one object, with `ask` and `prompt` in it."""
        self.page.evaluate(
            """async ([file, name, parts]) => bench.mount((await bench.kit(file))[name](
                {...parts, ask: bench.ask, prompt: (await bench.kit("modal")).prompt}))""",
            [file, export, parts],
        )

    def read(self):
        return self.page.evaluate("() => bench.read()")

    def asked(self):
        return self.page.evaluate("() => bench.asked")

    def next(self):
        """The oldest intent that has no answer yet."""
        return self.page.wait_for_function("() => bench.next()").json_value()

    def answer(self, result):
        return self._reply({"ok": True, "result": result})

    def refuse(self, code, message):
        return self._reply({"ok": False, "error": {"code": code, "message": message}})

    def _reply(self, answer):
        intent = self.next()
        self.page.evaluate("(answer) => bench.answer(answer)", answer)
        return intent

    def label(self, text):
        return self.page.get_by_label(text, exact=True)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)
