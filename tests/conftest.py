import signal

import pytest

from crib import _core

# A shell's background jobs inherit an ignored Ctrl-C, and several tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(params=_core.PATHS)
def kernel_path(request):
    """Runs a test on each set of vector instructions that this machine has."""
    before = _core.path()
    _core.use_path(request.param)
    yield request.param
    _core.use_path(before)


@pytest.fixture
def quick_effort(monkeypatch):
    """Every search is quick, for tests in which the chances are not the subject."""
    for name in ("throw_values", "search_lays"):
        search = getattr(_core, name)

        def hurried(model, opponent, effort, *asked, search=search):
            return search(model, opponent, "quick", *asked)

        monkeypatch.setattr(_core, name, hurried)


@pytest.fixture(autouse=True)
def crib_home(tmp_path, monkeypatch):
    """Keeps every test out of the real data folder."""
    monkeypatch.setenv("CRIB_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
