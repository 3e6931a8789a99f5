"""A visitor who speaks Streamlit's protocol. Thirty browsers would crowd the server out."""

import re
import time

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect


class Remote:
    def __init__(self, port):
        self.port, self.http = port, requests.Session()
        self.http.trust_env = False
        self.http.get(f"http://127.0.0.1:{port}/_stcore/health")
        self.token = self.http.cookies["_streamlit_xsrf"]
        self.session = self.title = ""
        self.widgets, self.errors, self.seen = {}, [], set()
        self.connect()

    def connect(self):
        """After leave(), this comes back to the same session, as a browser does."""
        connection = connect(
            f"ws://127.0.0.1:{self.port}/_stcore/stream",
            subprotocols=["streamlit", self.token, *[self.session] * bool(self.session)],
            additional_headers={"Cookie": f"_streamlit_xsrf={self.token}"},
            max_size=None,
            proxy=None,
        )
        self.socket = connection.__enter__()  # until leave()

    def leave(self):
        self.socket.close()

    def run(self, key=None, change=None, page=""):
        """Change the widget with this key. Returns the seconds until the picture is sent."""
        message, started, painted = BackMsg(), time.perf_counter(), None
        message.rerun_script.page_name = page
        if key:
            change(message.rerun_script.widget_states.widgets.add(id=self.widgets[key]))
        self.socket.send(message.SerializeToString())
        wait = True
        while wait:
            reply = self._receive()
            if "drawings" in reply.delta.new_element.bidi_component.json[:20]:
                painted, self.picture = (
                    time.perf_counter() - started,
                    reply.delta.new_element.bidi_component.json,
                )
            if reply.HasField("script_finished"):
                wait = reply.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
        return painted

    def slide(self, key, value):
        return self.run(key, lambda state: state.string_array_value.data.append(str(value)))

    def press(self, key):
        return self.run(key, lambda state: setattr(state, "trigger_value", True))

    def upload(self, name, content):
        request = BackMsg()
        request.file_urls_request.MergeFrom(
            type(request.file_urls_request)(file_names=[name], session_id=self.session)
        )
        self.socket.send(request.SerializeToString())
        while not (reply := self._receive()).HasField("file_urls_response"):
            pass
        urls = reply.file_urls_response.file_urls[0]
        self.http.put(
            f"http://127.0.0.1:{self.port}{urls.upload_url}",
            files={name: (name, content)},
            headers={"X-Xsrftoken": self.token},
        ).raise_for_status()
        file = {"name": name, "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        return self.run(
            "upload", lambda state: state.file_uploader_state_value.uploaded_file_info.add(**file)
        )

    def _receive(self):
        content = self.socket.recv(timeout=300)
        self.seen.update(re.findall(rb"secret\d+x", content))
        reply = ForwardMsg.FromString(content)
        if reply.HasField("new_session"):
            self.start, self.session = reply.new_session, reply.new_session.initialize.session_id
        self.title = reply.page_config_changed.title or self.title
        element = reply.delta.new_element
        if kind := element.WhichOneof("type"):
            if kind == "exception" or element.alert.format == element.alert.ERROR:
                self.errors.append(str(element))
            if widget := getattr(getattr(element, kind), "id", ""):
                self.widgets[widget.split("-")[2]] = widget
        return reply
