"""A play-by-post bot: it reads orders from a forum's posts, fires them at a kept table, and prints the replies.

    python post_bot.py "INVITATION LINK" < posts.txt

Each line is a post's number and its text, such as `17 Vera Holloway fires burst at Hooded cultist`.
"""

import asyncio
import re
import sys

from enfilade_bridge.client import Client, Refusal, connect

ORDER = re.compile(r"(?P<post>\d+) (?P<shooter>.+) fires (?P<mode>.+) at (?P<target>.+?)\.?")


async def reply_to(table: Client, order: re.Match[str]) -> str:
    sheets = {sheet["name"]: sheet for sheet in (await table.sheets()).values()}
    shooter, target = sheets.get(order["shooter"]), sheets.get(order["target"])
    if not (shooter and shooter["weapons"] and target):
        return f"Name an armed character of yours, and a target. At the table: {', '.join(sheets)}."
    options = {"mode": order["mode"].replace(" ", "_")}
    try:
        # With the post's number as its id, an order that is read twice is fired once.
        event = await table.act(
            shooter["id"], shooter["weapons"][0]["id"], [target["id"]], options, id=f"post-{order['post']}"
        )
    except Refusal as refusal:
        return refusal.shown
    card = await table.send({"type": "card", "event": event["seq"], "formats": ["bbcode"]})
    return str(card["players"]["bbcode"])


async def main(link: str, posts: list[str]) -> None:
    async with connect(link) as table:
        for post in posts:
            if order := ORDER.fullmatch(post.strip()):
                print(f"In reply to post {order['post']}:\n{await reply_to(table, order)}\n")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], sys.stdin.readlines()))
