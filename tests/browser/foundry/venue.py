"""An address for Foundry and its users' browsers, which one table hands on to the next.

In a tab that has had the module before, from the same address, Foundry loads at less than half the cost.
"""

import socket

# Also says whether the clock is real: Playwright's fake one cannot be taken out of a browser again.
WIPE = """() => {
    localStorage.clear();
    sessionStorage.clear();
    return String(setTimeout).includes("[native code]") && String(Date).includes("[native code]");
}"""


class Venue:
    def __init__(self, browser):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self._browser = browser
        self._contexts = {}
        self._tabs = {}

    def tab(self, user):
        """Each user has a browser of their own, which their tabs share."""
        if user not in self._contexts:
            self._contexts[user] = self._browser.new_context(viewport={"width": 1280, "height": 900})
        context, taken = self._contexts[user], self._tabs.setdefault(user, [])
        taken.append(next((page for page in context.pages if page not in taken), None) or context.new_page())
        return taken[-1]

    def clear(self, foundry):
        """Leaves nothing of the table but cached files. A browser that cannot be wiped is closed."""
        for user, tabs in self._tabs.items():
            pages = [page for page in tabs if not page.is_closed()]
            for page in pages:
                page.goto(f"{foundry.url}/client/blank.html")
                page.mouse.move(0, 0)
            if not pages or not all(page.evaluate(WIPE) for page in pages):
                self._contexts.pop(user).close()
        self._tabs.clear()

    def close(self):
        for context in self._contexts.values():
            context.close()
        self.listener.close()
