"""A visitor who speaks Streamlit's protocol. Thirty browsers would leave the server no core."""

import json
import time
from urllib.parse import parse_qsl

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect

PATIENCE_SECONDS = 400


class WireVisitor:
    """`elements` is the page as the last whole run of its script left it."""

    def __init__(self, server, code=""):
        self.http = requests.Session()
        self.http.trust_env = False  # no proxy
        self.socket, self.elements, self.page, self.query = None, [], "", ""
        self.join(server, code)

    def join(self, server, code=""):
        """A new session of the same browser."""
        self.server = server
        self.http.get(server.address, params={"join": code} if code else {}).raise_for_status()
        self.http.get(f"{server.address}_stcore/health").raise_for_status()  # sets the XSRF cookie
        self.close()
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        self.socket = connect(
            f"ws://127.0.0.1:{self.server.port}/_stcore/stream",
            additional_headers={"Cookie": cookies},
            subprotocols=["streamlit"],
            max_size=None,
            proxy=None,
            compression=None,
            legacy=True,  # it outlives this method
        )

    def close(self):
        if self.socket:
            self.socket.close()

    def open(self, address):
        self.page, _, self.query = address.partition("?")
        self._script = ""
        return self._rerun()

    def type(self, label, text):
        return self._rerun(WidgetState(id=self.widget(label).id, string_value=text))

    def press(self, label, **filled):
        """`filled` has the texts of the button's form, by label."""
        states = [WidgetState(id=self.widget(k).id, string_value=v) for k, v in filled.items()]
        return self._rerun(*states, WidgetState(id=self.widget(label).id, trigger_value=True))

    def upload(self, name, content):
        """`content` may be a generator of bytes."""
        request = BackMsg()
        request.file_urls_request.file_names.append(name)
        request.file_urls_request.session_id = self.session_id
        self.socket.send(request.SerializeToString())
        while not (message := self._receive()).HasField("file_urls_response"):
            pass
        (urls,) = message.file_urls_response.file_urls

        def form():
            yield f'--cut\r\nContent-Disposition: form-data; name="f"; filename="{name}"\r\n\r\n'.encode()
            yield from [content] if isinstance(content, bytes) else content
            yield b"\r\n--cut--\r\n"

        headers = {
            "X-Xsrftoken": self.http.cookies["_streamlit_xsrf"],
            "Content-Type": "multipart/form-data; boundary=cut",
        }
        address = self.server.address + urls.upload_url.lstrip("/")
        self.http.put(address, form(), headers=headers).raise_for_status()
        state = WidgetState(id=self.widget("Files").id)
        state.file_uploader_state_value.uploaded_file_info.add(
            name=name, file_id=urls.file_id, file_urls=urls
        )
        return self._rerun(state)

    def poll(self):
        """What the browser does while a progress bar is shown."""
        interval, fragment = self._polling[-1]
        time.sleep(interval)
        return self._rerun(fragment=fragment)

    def settle(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.is_waiting:
            assert time.monotonic() < deadline, "the run did not end"
            self.poll()
        return self

    @property
    def is_waiting(self):
        return bool(self.all("progress"))

    @property
    def address(self):
        return dict(parse_qsl(self.query))

    @property
    def stage(self):
        return next((json.loads(each.json) for each in self.all("bidi_component")), None)

    @property
    def errors(self):
        notices = [each.body for each in self.all("html") if '"notice error"' in each.body]
        return notices + [each.message for each in self.all("exception")]

    def all(self, kind):
        return [getattr(each, kind) for each in self.elements if each.WhichOneof("type") == kind]

    def widget(self, label):
        """The first whose label starts like this, or None."""
        parts = (getattr(each, each.WhichOneof("type")) for each in self.elements)
        return next((each for each in parts if getattr(each, "label", "").startswith(label)), None)

    def _rerun(self, *states, fragment=""):
        request = BackMsg()
        request.rerun_script.page_name, request.rerun_script.query_string = self.page, self.query
        request.rerun_script.fragment_id = fragment
        request.rerun_script.page_script_hash = self._script
        request.rerun_script.widget_states.widgets.extend(states)
        self.socket.send(request.SerializeToString())
        elements, polling = {}, []
        while True:
            message = self._receive()
            match message.WhichOneof("type"):
                case "new_session":
                    self.session_id = message.new_session.initialize.session_id
                    elements, polling = {}, []
                case "delta" if message.delta.HasField("new_element"):
                    elements[tuple(message.metadata.delta_path)] = message.delta.new_element
                case "navigation":
                    self._script = message.navigation.page_script_hash
                case "auto_rerun":
                    polling.append((message.auto_rerun.interval, message.auto_rerun.fragment_id))
                case "page_info_changed":
                    self.query = message.page_info_changed.query_string
                case "script_finished" if (
                    message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY
                ):
                    self.elements, self._polling = list(elements.values()), polling
                    return self
                case "script_finished" if (
                    message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
                ):
                    return self

    def _receive(self):
        return ForwardMsg.FromString(self.socket.recv(PATIENCE_SECONDS))
