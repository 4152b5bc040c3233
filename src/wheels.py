"""Makes ortools a dependency only where it has a wheel. No marker can tell musl from glibc."""

import re
import sys
import sysconfig
from collections.abc import Mapping
from typing import Any

from packaging.tags import platform_tags

_PLATFORMS = r"manylinux_2_28_(x86_64|aarch64)|macosx_\w+|win_amd64"


def has_ortools() -> bool:
    if sys.implementation.name != "cpython" or sys.version_info >= (3, 15):
        return False
    if sysconfig.get_config_var("Py_GIL_DISABLED") and sys.platform != "linux":
        return False
    return any(re.fullmatch(_PLATFORMS, tag) for tag in platform_tags())


def dynamic_metadata(settings: Mapping[str, Any], project: Mapping[str, Any]) -> dict[str, Any]:
    return {"dependencies": project["optional-dependencies"]["cpsat"] if has_ortools() else []}


def dynamic_wheel(settings: Mapping[str, Any]) -> dict[str, bool]:
    return {"dependencies": True}
