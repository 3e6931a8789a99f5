"""The app run without a browser."""

from pathlib import Path

import pandas as pd
from streamlit.testing.v1 import AppTest

APP = Path(__file__).parents[2] / "app.py"


def start():
    return AppTest.from_file(APP, default_timeout=60).run()


def state(app):
    return app.session_state["session"].state


def shown(elements):
    return " ".join(each.value for each in elements).replace("\\", "").replace("\u2060", "")


def upload(app, content, name="mine.csv"):
    if isinstance(content, pd.DataFrame):
        content = content.to_csv(index=False).encode()
    app.sidebar.file_uploader[0].upload(name, content).run()


def labelled(widgets, start):
    return next(widget for widget in widgets if widget.label.startswith(start))
