"""Which step of which lesson is open."""

from dataclasses import dataclass

from ui.lessons.files import MAX_SEED, MAX_STEPS
from ui.settings import Settings, setting


@dataclass(frozen=True)
class LessonSettings(Settings):
    lesson: str = setting("annealing", "Lesson", pattern=r"[\w-]{1,40}", clears=("number",))
    number: int = setting(1, "Step of the lesson", low=1, high=MAX_STEPS, widget="switch")
    seed: int = setting(
        0, "Seed", low=0, high=MAX_SEED, widget="number", help="Another seed is another exercise."
    )
