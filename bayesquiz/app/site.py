"""Putting the screens together as one Flask application."""

import mimetypes
from importlib import import_module
from pathlib import Path

from flask import Flask, g
from jinja2 import StrictUndefined
from werkzeug import Response

from bayesquiz.app.course_folder import CourseFolder
from bayesquiz.app.errors import handle_errors
from bayesquiz.app.joiners import joiners_of
from bayesquiz.app.safety import Access, guard
from bayesquiz.app.wording import some_names, worded, worth_showing
from bayesquiz.exercises.loading.bank import DATA
from bayesquiz.exercises.writers.layouts import script_data, styles
from bayesquiz.exercises.writers.messages import counted, deadline, some_of
from bayesquiz.grader.results.rows import score_text

SCREENS = (
    "home",
    "welcome",
    "roster",
    "quiz",
    "handout",
    "joiners",
    "untaken",
    "collect",
    "scans",
    "review",
    "written",
    "students",
    "results",
    "term",
    "earlier",
    "followup",
)
"""Modules here that have a blueprint called `screen`."""

COURSE_TABS = (
    ("home.page", "Sets"),
    ("roster.page", "Class list"),
    ("term.page", "Term"),
    ("term.settings", "Settings"),
)
SET_TABS = (
    ("handout.page", "Hand out"),
    ("collect.page", "Collect"),
    ("scans.page", "Scans"),
    ("review.page", "Review"),
    ("written.page", "Written answers"),
    ("students.page", "Students"),
    ("results.page", "Results"),
)


def create_site(folder: Path, access: Access) -> Flask:
    site = Flask(__name__, template_folder=DATA / "app" / "pages", static_folder=DATA / "app" / "static")
    course = site.extensions["course"] = CourseFolder(folder)
    course.read_ahead()
    guard(site, access)
    handle_errors(site)
    site.teardown_request(course.activity.finish)
    for name in SCREENS:
        site.register_blueprint(import_module(f"bayesquiz.app.{name}").screen)
    site.add_url_rule(
        "/layouts/<any(base, question, feedback, report, worked):name>.css", "layout_style", _layout_style
    )
    # Some Windows registries call .js files plain text, which a browser will not run as modules.
    mimetypes.add_type("text/javascript", ".js")
    site.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    site.jinja_env.filters.update(
        score=score_text,
        counted=counted,
        in_course=worded,
        some_of=some_of,
        some_names=some_names,
        worth_showing=worth_showing,
    )
    site.jinja_env.globals.update(
        course=course,
        course_tabs=COURSE_TABS,
        set_tabs=SET_TABS,
        deadline=deadline,
        joiners_of=joiners_of,
        script_data=script_data,
        styles=styles,
    )
    site.context_processor(lambda: {"held": g.get("held")})
    return site


def _layout_style(name: str) -> Response:
    return Response(str(styles(name)), mimetype="text/css")
