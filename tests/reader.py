"""A reader without a browser: it fetches a chapter, and then speaks to the kernel as the page's scripts would."""

import json
import re
from itertools import count
from urllib.request import Request, urlopen
from uuid import uuid4

import websocket
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1, serialize_msg_to_ws_v1

PROTOCOL = "v1.kernel.websocket.jupyter.org"
PATIENCE = 180


def kernel_in(page):
    return re.search(r'"kernelId": "([\w-]+)"', page)[1]


class Reader:
    def __init__(self, url, chapter, **handshake):
        self.url, self.session, self._numbers = url, uuid4().hex, count(1)
        self.kernel = kernel_in(urlopen(f"{url}read/{chapter}", timeout=PATIENCE).read().decode())
        self.socket = self.connect(**handshake)
        control = uuid4().hex
        self.send("comm_open", {"comm_id": control, "target_name": "jupyter.widget.control", "data": {}})
        self.send("comm_msg", {"comm_id": control, "data": {"method": "request_states"}})
        self.widgets = self._data_where(lambda data: data.get("method") == "update_states")["states"]
        states = {comm: widget["state"] for comm, widget in self.widgets.items()}
        self.calculators = {state["spec"]["name"]: comm for comm, state in states.items() if "spec" in state}

    def connect(self, **handshake):
        address = f"ws{self.url.removeprefix('http')}api/kernels/{self.kernel}/channels?session_id={self.session}"
        return websocket.create_connection(address, PATIENCE, **{"subprotocols": [PROTOCOL]} | handshake)

    def header(self, kind):
        return {"msg_id": uuid4().hex, "msg_type": kind, "session": self.session, "username": "", "version": "5.3"}

    def send(self, kind, content, channel="shell"):
        header = self.header(kind)
        metadata = {"version": "1.0.0" if content.get("target_name", "").endswith("control") else "2.1.0"}
        parts = (header, {}, metadata, content)
        self.socket.send_binary(serialize_msg_to_ws_v1([json.dumps(part).encode() for part in parts], channel))
        return header["msg_id"]

    def receive(self):
        """The next message's kind, the id of the message that it answers, and its content."""
        if not (message := self.socket.recv()):
            raise ConnectionError("The server closed the socket.")
        header, parent, _, content = map(json.loads, deserialize_msg_from_ws_v1(message)[1][:4])
        return header["msg_type"], parent.get("msg_id"), content

    def ask(self, calculator, texts):
        number = next(self._numbers)
        state = {"request": {"number": number, "texts": texts}}
        self.send("comm_msg", {"comm_id": self.calculators[calculator], "data": {"method": "update", "state": state}})
        return number

    def change(self, calculator, texts):
        number = self.ask(calculator, texts)
        answered = self._data_where(lambda data: data.get("state", {}).get("reply", {}).get("number") == number)
        return answered["state"]["reply"]

    def leave(self):
        urlopen(Request(f"{self.url}voila/api/shutdown/{self.kernel}", method="POST"), timeout=PATIENCE)
        self.socket.shutdown()

    def _data_where(self, test):
        while True:
            kind, _, content = self.receive()
            if kind == "comm_msg" and test(content["data"]):
                return content["data"]
