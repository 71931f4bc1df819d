"""Label bias: on a toy automaton, on one set of scores, and on a real sentence."""

from pages.tagging import bias_runs as runs
from pages.tagging.automaton_scene import automaton_scene
from pages.tagging.normaliser_scene import normaliser_scene
from ui import markup
from ui.escape import for_html
from ui.view import View

view = View(
    runs.BiasSettings,
    "A MEMM makes the exits of every state sum to one, so a state cannot say “this looks wrong”. "
    "A CRF normalises once, over whole paths, and can.",
)
settings, scene = view.settings, None
if settings.look == "sentence":
    source = view.corpus()
    settings = view.settings
    disputes = view.result(runs.disputes(source))
    text = settings.sentence.strip()
    with view.explaining():
        if disputes:
            words, gold = disputes.case(text)
            text = text or " ".join(words)
            lattices = {name: model.lattice(words) for name, model in disputes.models.items()}
            paths = ({"True": gold} if gold else {}) | {
                n: own.best_path for n, own in lattices.items()
            }
            buttons = (
                markup.choice(for_html(each), each == text, sentence=each)
                for each in disputes.examples
            )
            record = markup.note(
                "The top rows are the two trained models; A and B use the CRF's scores. Of the held-out "
                f"words, only the CRF gets {disputes.n_won['CRF']:,} right, and only the MEMM "
                f"{disputes.n_won['MEMM']:,}. More sentences are below."
            )
            scene = normaliser_scene(lattices["CRF"], settings.per, paths, record)
            scene.below = [markup.title("Held-out sentences to try") + "<br>".join(buttons)]
    view.controls({"look": 4, "per": 2, "sentence": 4.5}, sentence=text)
else:
    if experiment := view.result(runs.experiment(settings)):
        if settings.look == "automaton":
            scene = automaton_scene(experiment, settings.word, settings.ribs)
        else:
            lattice = experiment.models["CRF"].lattice(list(settings.word))
            remark = markup.note(
                "These are the trained CRF's scores. 1 2 3 spells rib, and 4 5 3 rob."
            )
            scene = normaliser_scene(lattice, settings.per, {}, remark)
    shown = (
        {"word": 1.3, "ribs": 2, "noise": 2}
        if settings.look == "automaton"
        else {"per": 2, "word": 1.3, "ribs": 2}
    )
    view.controls(
        {"look": 4, **shown}, tuple(name for name in ("noise", "seed") if name not in shown)
    )
view.show(scene)

view.footer(
    {
        "Make rob the common word": {"ribs": 30, "word": "rib"},
        "No noise at all": {"noise": 0},
        "Lafferty's experiment: half and half": {"ribs": 50},
    },
    r"""
A MEMM multiplies one probability for each step, $P(\text{tag} \mid \text{previous tag}, \text{word})$.
Whatever the word is, the exits of a state share a total of 1. The word can shift mass between those exits,
but it cannot take mass away from the state. With one exit the word is ignored altogether. That is **label
bias**: paths through states with few likely exits are favoured.

A CRF multiplies scores that need not sum to anything, and divides once by $Z$, their sum over all paths. A
later word can then sink a whole path.

Here both models see only the current letter, and the automaton's missing arrows are left out of every $Z$,
in training too. Lafferty, McCallum and Pereira (2001) ran this with equally common words and 3/32 noise, and
report 42% error for the MEMM and 4.6% for the CRF. By whole words no model can expect under 6.25% at that
noise: the middle letter is the other word's once in 32 times, and says nothing twice in 32.

For the real sentences both models see only the current word, too. A feature of the next word lets a MEMM
peek ahead, which is why the two score much alike in the other views.
""",
)
