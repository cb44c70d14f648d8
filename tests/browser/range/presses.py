"""Presses that carry their own times, so that two are 120 ms apart however long the page takes between them."""

import time


class Presses:
    def __init__(self, page, touch=False):
        self.page, self.touch = page, touch
        self.devtools = page.context.new_cdp_session(page)

    def first(self, control):
        self.page.keyboard.press("Shift")
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        self.place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self.at = time.time()
        self.again(0)

    def again(self, after_ms):
        self.at += after_ms / 1000
        when = {"timestamp": self.at}
        if self.touch:
            for step, points in [("touchStart", [self.place]), ("touchEnd", [])]:
                self.devtools.send("Input.dispatchTouchEvent", {"type": step, "touchPoints": points} | when)
            return
        for step, button in [("mouseMoved", "none"), ("mousePressed", "left"), ("mouseReleased", "left")]:
            press = {"type": step, "button": button, "clickCount": int(button == "left")}
            self.devtools.send("Input.dispatchMouseEvent", press | self.place | when)
