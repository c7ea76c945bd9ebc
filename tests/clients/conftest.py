"""These tests use the `puz` that is on the PATH."""

import subprocess

import pytest


@pytest.fixture(scope="session", autouse=True)
def installed_kernel(tmp_path_factory):
    """Jupyter keeps all its files in a scratch folder, and finds only this kernel `puz`."""
    folder = tmp_path_factory.mktemp("jupyter")
    with pytest.MonkeyPatch.context() as patch:
        for name in ["DATA", "CONFIG", "RUNTIME"]:
            patch.setenv(f"JUPYTER_{name}_DIR", str(folder / name.lower()))
        patch.setenv("JUPYTER_PREFER_ENV_PATH", "0")
        patch.chdir(folder)
        subprocess.run(["puz", "kernel", "install"], check=True)
        yield
