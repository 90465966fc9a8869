"""Fresh databases on the PostgreSQL that `.ci/postgres` starts."""

import asyncio
import os
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import asyncpg
import pytest
from sqlalchemy import make_url


def server_url():
    if url := os.environ.get("TEST_POSTGRES_URL"):
        return url
    reason = "TEST_POSTGRES_URL is not set: run .ci/postgres ./run test"
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def administer(statement):
    async def run(url):
        connection = await asyncpg.connect(url)
        try:
            await connection.execute(statement)
        finally:
            await connection.close()

    with ThreadPoolExecutor(1) as thread:  # This one may have an event loop of its own.
        thread.submit(asyncio.run, run(server_url())).result()


@contextmanager
def fresh_database():
    name = f"test_{uuid.uuid4().hex}"
    url = make_url(server_url()).set(database=name).render_as_string(hide_password=False)
    administer(f"CREATE DATABASE {name}")
    try:
        yield url
    finally:
        administer(f"DROP DATABASE {name} WITH (FORCE)")
