"""Which runs the workbench lays over each other."""

from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlencode

from pages.classifier.runs import NetworkSettings
from pages.tagging.runs import tagged_corpus
from ui.settings import setting

MAX_KEPT = 5
_PLAIN: dict[str, object] = {"l1": 0.0, "l2": 0.0, "dropout": 0.0, "early": False}
# Each comparison's title, and what each of its runs changes.
COMPARISONS: dict[str, tuple[str, list[dict[str, object]]]] = {
    "regularisation": (
        "Against overfitting",
        [
            _PLAIN,
            _PLAIN | {"l1": 0.0003},
            _PLAIN | {"l2": 0.003},
            _PLAIN | {"dropout": 0.5},
            _PLAIN | {"early": True},
        ],
    ),
    "activation": ("Activations", [{"activation": name} for name in ("sigmoid", "tanh", "relu")]),
    "initialisation": (
        "Initialisations",
        [{"initialisation": name} for name in ("glorot", "zeros", "large")],
    ),
    "batches": ("Batch sizes", [{"optimiser": name} for name in ("minibatch", "full", "sgd")]),
    "optimiser": (
        "Optimisers",
        [{"optimiser": name} for name in ("minibatch", "momentum", "adagrad", "l-bfgs", "cg")],
    ),
    "rate": ("Learning rates", [{"rate": rate} for rate in (0.01, 0.1, 1.0, 30.0)]),
    "halving": ("Halving the rate", [{"halving": False}, {"halving": True}]),
    "hidden": ("Model sizes", [{"hidden": size} for size in ("none", "8", "64", "256")]),
    "kept": ("The runs that I kept", []),
}


@dataclass(frozen=True)
class BenchSettings(NetworkSettings):
    corpus: str = tagged_corpus()
    compare: str = setting(
        "regularisation",
        "Compare",
        choices={name: title for name, (title, _) in COMPARISONS.items()},
    )
    look: str = setting(
        "curves",
        "Show",
        choices={"curves": "Curves", "saturation": "Saturation", "rates": "Rates"},
        widget="switch",
    )
    kept: str = setting(
        "", max_length=2000
    )  # each run's settings as an address, with ; between them

    def overlaid(self) -> dict[str, NetworkSettings]:
        """The runs, each named after the settings in which it differs from the others."""
        current = self.part(NetworkSettings)
        runs = [current.changed(change) for change in COMPARISONS[self.compare][1]] or [
            *self._kept(),
            current,
        ]
        runs = list(dict.fromkeys(runs))
        varying = [
            name
            for name in NetworkSettings.specs()
            if len({getattr(run, name) for run in runs}) > 1
        ]
        return {_describe(run, varying): run for run in runs}

    def keeping(self) -> dict[str, object]:
        """The changes that keep the current run, for the next ones to be laid over."""
        runs = list(dict.fromkeys([*self._kept(), self.part(NetworkSettings)]))[-MAX_KEPT:]
        return {
            "compare": "kept",
            "kept": "".join(f"{urlencode(run.to_address())};" for run in runs),
        }

    def _kept(self) -> list[NetworkSettings]:
        addresses = self.kept.split(";")[:-1][:MAX_KEPT]
        return [
            replace(NetworkSettings.from_address(dict(parse_qsl(each))), step=-1)
            for each in addresses
        ]


def _describe(run: NetworkSettings, names: list[str]) -> str:
    parts = []
    for name in names:
        spec, value = run.specs()[name], getattr(run, name)
        if isinstance(value, bool):
            parts += [spec.label] * value
        elif isinstance(value, str) and name != "hidden":
            parts.append((spec.choices or {})[value])
        elif value or name not in ("l1", "l2", "dropout"):
            parts.append(f"{spec.label} {(spec.choices or {}).get(value, value)}")
    return ", ".join(parts) or "Plain"
