import pytest
from flask import Flask
from jinja2 import FileSystemBytecodeCache


@pytest.fixture(autouse=True, scope="session")
def _templates_are_compiled_once(tmp_path_factory):
    """Each test has a new app, which would spend most of its time on that."""
    with pytest.MonkeyPatch.context() as patch:
        cache = FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": cache})
        yield
