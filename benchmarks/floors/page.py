"""page.py PORT: a page with a button and a number. A tap on one page raises it on all."""

import sys

from aiohttp import WSMsgType, web

PAGE = """<!DOCTYPE html><meta name="viewport" content="width=device-width">
<p class="price">0</p><button style="font-size: 40px">Bid</button>
<script>
  const socket = new WebSocket(`ws://${location.host}/play`);
  const price = document.querySelector("p");
  socket.onmessage = ({ data }) => (price.textContent = data);
  document.querySelector("button").onclick = () => socket.send(Number(price.textContent) + 10);
</script>"""
sockets: list[web.WebSocketResponse] = []


async def page(_request: web.Request) -> web.Response:
    return web.Response(text=PAGE, content_type="text/html")


async def play(request: web.Request) -> web.WebSocketResponse:
    sockets.append(socket := web.WebSocketResponse(compress=False))
    await socket.prepare(request)
    async for message in socket:
        if message.type == WSMsgType.TEXT and message.data.isdigit():
            for each in sockets:
                await each.send_str(message.data)
    sockets.remove(socket)
    return socket


app = web.Application()
app.add_routes([web.get("/", page), web.get("/play", play)])
web.run_app(app, host="127.0.0.1", port=int(sys.argv[1]), print=lambda _: print("Hosting"))
