"""Train with each switch on and off."""

from pages.translation import runs
from pages.translation.score_scenes import switch_scene
from ui.view import View

view = View(
    runs.SwitchSettings,
    "Seven small translators train on the same pairs: one as you set it, and one for each switch flipped. "
    "Long sentences are where they part.",
)
source, settings, flipped = view.corpus(), view.settings, {}
base = view.result(runs.judged(source, settings))
for switch in runs.SWITCHES if base else ():
    judged = view.result(
        runs.judged(source, settings.changed({switch: not getattr(settings, switch)}))
    )
    if not judged:  # one at a time, so that others get a worker too
        break
    flipped[switch] = judged
view.controls({"measure": 3, "steps": 4}, (*runs.SWITCHES, "seed"))
view.show(switch_scene(base, flipped, settings) if base else None)

view.footer(
    {"Give credit for near misses": {"measure": "chrf"}, "Stop after 60 steps": {"steps": 60}},
    """
The plainest encoder–decoder is one recurrent network that reads the source and then goes on to write.

- **Separate weights** let reading and writing be different jobs.
- **Context and previous word**: each step is reminded of the source, and sees what it just wrote.
- **Two layers** have more room, and take longer for each step.
- A **bidirectional encoder** also reads from the end, so the first words are not the most faded.
- A **reversed source** puts the first words next to the start of the translation.
- **Attention** removes the need to fit the sentence into one state, which matters most for long ones.
""",
)
