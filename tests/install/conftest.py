import os

import pytest

pytest.register_assert_rewrite("stranger")


@pytest.fixture(scope="session")
def quick_build(tmp_path_factory):
    """The environment for building a copy of the source, which shows that the copy is whole.

    Optimising would take most of the time, and the archive and the wheel already try that.
    """
    return os.environ | {
        "CARGO_TARGET_DIR": str(tmp_path_factory.mktemp("target")),
        "CARGO_PROFILE_RELEASE_OPT_LEVEL": "0",
        "CARGO_PROFILE_RELEASE_LTO": "off",
        "CARGO_PROFILE_RELEASE_CODEGEN_UNITS": "16",
    }
