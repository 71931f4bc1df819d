"""A problem before its answer, and after."""

from dataclasses import replace

from ui import markup, theme
from ui.escape import for_html
from ui.lessons.marking import Answer
from ui.lessons.problems import Problem
from ui.scene import Scene


def problem_scene(look: str, problem: Problem, answer: Answer | None) -> Scene:
    question = markup.title(for_html(problem.question))
    if answer is None:
        given = markup.text(for_html(look)) + markup.formula(problem.given, small=True)
        return problem.scene.frozen(problem.before, given + question)
    opening = "Right:" if answer.right else f"You said {for_html(answer.given)}. It is"
    verdict = markup.coloured(
        f"{opening} {for_html(problem.written_answer)}.", theme.BLUE if answer.right else theme.HOT
    )
    told = question + markup.text(verdict) + markup.formula(problem.worked, small=True)
    panels = [told + panel for panel in problem.scene.panel]
    return replace(problem.scene.without_clicks(), panel=panels, opening=problem.after)
