"""`launcher.py HOST ARGUMENT...` runs `astrogator ARGUMENT...`, with Discord at a loopback address.

It imports nothing of the tests, so that the process is as large and as quick as a host's would be.
With "-" for HOST, any use of the network ends the process.
"""

import os
import runpy
import sys
import threading

NETWORK_USED = 99


def keep_to_loopback(event, args):
    if event == "socket.getaddrinfo" and args[0] not in ("127.0.0.1", None):
        raise OSError(f"only loopback is allowed here, not {args[0]}")


def keep_offline(event, args):
    if event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.connect", "socket.sendto"):
        os._exit(NETWORK_USED)


def exit_with_the_tests():
    os.read(0, 1)  # they hold our input open, and never write to it
    os._exit(1)


def point_discord_py_at(host):
    import discord
    import yarl

    discord.http.Route.BASE = f"http://{host}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{host}/gateway")
    discord.Asset.BASE = f"http://{host}/uploads"


def main(host, *arguments):
    if host == "-":
        sys.addaudithook(keep_offline)
    else:
        sys.addaudithook(keep_to_loopback)
        point_discord_py_at(host)
    threading.Thread(target=exit_with_the_tests, daemon=True).start()
    sys.argv = ["astrogator", *arguments]
    runpy.run_module(os.environ.get("LAUNCH_MODULE", "bot"), run_name="__main__")


if __name__ == "__main__":
    main(*sys.argv[1:])
