"""Real databases with their default settings, each started for the tests on loopback."""

import getpass
import os
import shutil
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from datetime import timedelta
from glob import glob

import pandas as pd
import pg8000.dbapi
import pymysql
import pytest

import id3
from tests.browser.driver import free_port, serving

from .runners import plain_rows

SERVERS = ("postgresql", "mysql")
TYPES = {
    "boolean": "BOOLEAN",
    "integer": "BIGINT",
    "floating": "DOUBLE PRECISION",
    "mixed-integer-float": "DOUBLE PRECISION",
    "datetime": {"postgresql": "TIMESTAMP", "mysql": "DATETIME", "sqlite": "TEXT"},
    "timedelta": {"postgresql": "INTERVAL", "mysql": "TIME", "sqlite": "TEXT"},
}


class Database:
    def __init__(self, name, connection):
        self.name, self.cursor = name, connection.cursor()

    def answers(self, tree, frame, table=None, focus=None):
        """Store the rows, each column in its natural type, and run the export on them."""
        rows, quote = plain_rows(frame), "`" if self.name == "mysql" else '"'
        columns = []
        for name, cells in zip(frame, zip(*rows, strict=True), strict=True):
            kind = TYPES.get(pd.api.types.infer_dtype(pd.Series(cells, dtype=object)), "TEXT")
            kind = kind[self.name] if isinstance(kind, dict) else kind
            columns.append(f"{quote}{name.replace(quote, quote * 2)}{quote} {kind}")
        self.cursor.execute("DROP TABLE IF EXISTS t")
        self.cursor.execute(f"CREATE TABLE t (place INTEGER, {', '.join(columns)})")
        marks = ", ".join(["?" if self.name == "sqlite" else "%s"] * (len(columns) + 1))
        rows = [[at, *map(self._stored, row)] for at, row in enumerate(rows)]
        self.cursor.executemany(f"INSERT INTO t VALUES ({marks})", rows)
        sql = id3.export.to_sql(tree, self.name, table, focus)
        self.cursor.execute(f"SELECT {sql} FROM t ORDER BY place")
        return [row[0] for row in self.cursor.fetchall()]

    def _stored(self, cell):
        if isinstance(cell, timedelta):
            minutes, seconds = divmod(int(cell.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        return str(cell) if hasattr(cell, "isoformat") else cell


@contextmanager
def running(name):
    start = {
        "sqlite": lambda: sqlite3.connect(":memory:"),
        "postgresql": _postgresql,
        "mysql": _mariadb,
    }
    with start[name]() as connection, closing(connection.cursor()):
        yield Database(name, connection)


@contextmanager
def _postgresql():
    folders = os.pathsep.join([*glob("/usr/lib/postgresql/*/bin"), os.environ["PATH"]])
    initdb, postgres = (_program(name, folders) for name in ("initdb", "postgres"))
    with _home() as (folder, options):
        command = [initdb, "-D", folder, "-U", "tester", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run(command, check=True, **options)
        port = free_port()
        command = [postgres, "-D", folder, "-p", str(port), "-h", "127.0.0.1", "-k", folder, "-F"]
        with serving(command, port, **options):
            connection = _once_ready(pg8000.dbapi.connect, "tester", "127.0.0.1", "postgres", port)
            connection.autocommit = True
            with closing(connection):
                yield connection


@contextmanager
def _mariadb():
    folders = os.pathsep.join(["/usr/sbin", os.environ["PATH"]])
    install, server = (_program(name, folders) for name in ("mariadb-install-db", "mariadbd"))
    with _home() as (folder, options):
        own = ["--no-defaults", f"--datadir={folder}"]
        subprocess.run(
            [install, *own, "--auth-root-authentication-method=normal"], check=True, **options
        )
        port = free_port()
        own += [f"--port={port}", "--bind-address=127.0.0.1", f"--socket={folder}/socket"]
        with serving([server, *own], port, **options):
            connection = _once_ready(pymysql.connect, host="127.0.0.1", port=port, user="root")
            with closing(connection):
                connection.cursor().execute("CREATE DATABASE trees CHARACTER SET utf8mb4")
                connection.select_db("trees")
                yield connection


def _program(name, folders):
    if path := shutil.which(name, path=folders):
        return path
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} was not found.")


@contextmanager
def _home():
    """A folder for a server, and the options to run it with. Neither server runs as root."""
    user = "nobody" if getpass.getuser() == "root" else None
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        if user:
            shutil.chown(folder, user)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        yield folder, {"user": user, "cwd": folder, **quiet}


def _once_ready(connect, *arguments, **options):
    for _ in range(100):
        try:
            return connect(*arguments, **options)
        except pg8000.dbapi.Error, pymysql.Error:
            time.sleep(0.1)
    return connect(*arguments, **options)
