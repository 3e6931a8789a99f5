"""Whose run this is. A tab finds its work again by a name in its address and a secret cookie."""

import re
import secrets
import threading
import time
from functools import cache

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from id3.state.session import Session
from id3.state.store import Key, Store, memory_budget

from .components import component

COOKIE, TAB = "id3_explorer", "tab"
TOKEN = re.compile("[0-9a-f]{8,32}")
SWEEP_SECONDS = 30
GONE = (
    "The table that was open at this address is not here. The app was restarted, "
    "the tab was closed "
    "for too long, or the address is from another browser. Upload your file or saved work again."
)


def _is_connected(connection: str) -> bool:
    return runtime.exists() and runtime.get_instance().is_active_session(connection)


STORE = Store(memory_budget(), _is_connected)


def session() -> Session:
    """Streamlit holds only the key, so that the store alone decides how long tables stay."""
    context, key = get_script_run_ctx(), st.session_state.get("visit")
    connection = context.session_id if context else ""
    if key and (found := STORE.find(key, connection)):
        return found
    query = st.query_params.to_dict()
    tab, secret = query.pop(TAB, ""), str(st.context.cookies.get(COOKIE))
    secret = secret if TOKEN.fullmatch(secret) else secrets.token_hex(16)
    if found := STORE.find((secret, tab), connection):
        st.session_state["visit"] = secret, tab
        if query and query != found.query:  # the address was edited
            found.follow_link(query)
        return found

    found = Session(query, STORE.room)
    if key or (tab and not query):
        found.notice = GONE
    key = st.session_state["visit"] = secret, secrets.token_hex(4)
    STORE.add(key, connection, found)
    _start_sweeping()
    return found


def tab_query() -> dict[str, str]:
    """For a link to another page, so that the address never lacks the tab's name."""
    key: Key = st.session_state["visit"]
    return {TAB: key[1]}


def keep_address(visitor: Session, page: str) -> None:
    """st.query_params would add a step to the browser's history for every move of a slider."""
    cookie = f"{COOKIE}={st.session_state['visit'][0]}"
    data = {"query": visitor.query | tab_query(), "cookie": cookie, "page": page}
    component("address")(key="address", data=data, on_back_change=lambda: None)


def release(file: UploadedFile) -> None:
    """Streamlit would keep its own copy of an upload for as long as the tab is open."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]


@cache
def _start_sweeping() -> None:
    def sweep() -> None:
        while True:
            time.sleep(SWEEP_SECONDS)
            STORE.sweep()

    threading.Thread(target=sweep, daemon=True).start()
