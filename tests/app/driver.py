"""The app run without a browser."""

import json
from pathlib import Path

import pandas as pd
from streamlit.testing.v1 import AppTest

from id3.ui.visitor import STORE

APP = Path(__file__).parents[2] / "app.py"


def start():
    return AppTest.from_file(APP, default_timeout=60).run()


def session(app):
    return STORE.find(app.session_state["visit"], "a test")


def state(app):
    return session(app).state


def picture(app):
    """What the viewer was given."""
    [data] = [
        each.proto.json for each in app.get("bidi_component") if "drawings" in each.proto.json
    ]
    return json.loads(data)


def tune(app):
    app.button(key="tune").click().run()
    state(app).follow_tuning()
    return app.run()


def shown(elements):
    return " ".join(each.value for each in elements).replace("\\", "").replace("\u2060", "")


def upload(app, content, name="mine.csv"):
    if isinstance(content, pd.DataFrame):
        content = content.to_csv(index=False).encode()
    app.sidebar.file_uploader[0].upload(name, content).run()


def labelled(widgets, start):
    return next(widget for widget in widgets if widget.label.startswith(start))
