"""The settings with which each browser last had each view open. They outlast a refresh."""

import threading
from collections import OrderedDict

from ui.settings import Settings

MAX_BROWSERS = 500
_VISITS: OrderedDict[str, dict[str, Settings]] = OrderedDict()
_LOCK = threading.Lock()


def remember(key: str, address: str, settings: Settings) -> None:
    with _LOCK:
        _VISITS.setdefault(key, {})[address] = settings
        _VISITS.move_to_end(key)
        if len(_VISITS) > MAX_BROWSERS:
            _VISITS.popitem(last=False)


def visits(key: str) -> dict[str, Settings]:
    """By the view's address."""
    with _LOCK:
        return dict(_VISITS.get(key, {}))
