from tests.browser.foundry.worlds.coc7 import TWO_HITS, call_of_cthulhu, coc_gun
from tests.browser.foundry.worlds.homebrew import mechs
from tests.browser.foundry.worlds.od6s import open_d6
from tests.browser.foundry.worlds.world import World, profile, stored, token

__all__ = [
    "TWO_HITS",
    "World",
    "call_of_cthulhu",
    "coc_gun",
    "mechs",
    "open_d6",
    "profile",
    "stored",
    "token",
]
