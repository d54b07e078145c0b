"""Play lines at the practice table and photograph the cards. Needs the dev extra, and Chromium on PATH."""

import argparse
import asyncio
import random
import shutil
import sys
from pathlib import Path

from playwright.async_api import async_playwright

from bot.practice import LINE_HELP, PracticeError
from bot.practice.server import serve
from bot.practice.session import play_aloud
from bot.practice.table import open_table

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
# Let the page grow with its messages instead of scrolling them, and hide everything else.
WHOLE_PAGE = "body, #scroller { display: block; height: auto; } header, footer { display: none; }"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=LINE_HELP, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("out", type=Path, metavar="OUT.png")
    parser.add_argument("lines", nargs="+", metavar="LINE")
    parser.add_argument("--width", type=int, default=390, help="in CSS pixels (default: 390, a phone)")
    parser.add_argument("--scale", type=float, default=2, help="image pixels to a CSS pixel (default: 2)")
    parser.add_argument(
        "--viewer", choices=("gm", "ann", "bob"), default="gm", help="who looks (default: gm)"
    )
    parser.add_argument("--channel", choices=("table", "gm-only"), default="table", help="(default: table)")
    parser.add_argument("--last", type=int, metavar="N", help="show only the last N messages")
    parser.add_argument("--seed", type=int, help="roll the same dice every time")
    return parser.parse_intermixed_args()


def find_browser() -> str:
    for name in BROWSERS:
        if path := shutil.which(name):
            return path
    raise PracticeError(f"None of these is on PATH: {', '.join(BROWSERS)}.")


async def photograph(url: str, executable: str, args: argparse.Namespace) -> None:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=executable)
        page = await browser.new_page(
            viewport={"width": args.width, "height": 800},
            device_scale_factor=args.scale,
            bypass_csp=True,  # the page's policy forbids the added style
        )
        await page.goto(url)
        await page.wait_for_selector("body[data-showing]")
        await page.add_style_tag(content=WHOLE_PAGE)
        if args.last:
            earlier = f"article:nth-last-child(n + {args.last + 1})"
            await page.add_style_tag(content=f"{earlier} {{ display: none; }}")
        await page.evaluate("() => Promise.allSettled([...document.images].map(image => image.decode()))")
        await page.locator("#messages").screenshot(path=args.out, animations="disabled")
        await browser.close()


async def main(args: argparse.Namespace) -> None:
    executable = find_browser()
    async with open_table(None if args.seed is None else random.Random(args.seed)) as table:
        await play_aloud(table, args.lines)
        channel = table.channels[args.channel]
        if not any(message.channel.id == channel.id for message in table.seen_by(args.viewer)):
            raise PracticeError(f"{args.viewer} sees no message in #{args.channel}.")
        async with serve(table) as url:
            await photograph(f"{url}#{args.viewer}/{args.channel}", executable, args)
    print(f"Saved {args.out}")


if __name__ == "__main__":
    try:
        asyncio.run(main(parse_arguments()))
    except PracticeError as error:
        sys.exit(str(error))
