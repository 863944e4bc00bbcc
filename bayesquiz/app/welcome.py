"""A folder with no course in it: starting one, or looking at the demo."""

from flask import Blueprint, current_app, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

import bayesquiz
from bayesquiz.app.current import course
from bayesquiz.app.launcher import write_launcher
from bayesquiz.commands.demo import COURSE

screen = Blueprint("welcome", __name__)

_DEMO = "bayesquiz-demo"


@screen.post("/start")
def start() -> ResponseReturnValue:
    if not (title := " ".join(request.form["title"].split())):
        return render_template("welcome.html", errors=["Give the course a name. You can change it later."]), 422
    with course().lock:
        if course().is_new:
            with course().editing() as fields:
                fields["title"] = title
    write_launcher(course().path)
    return redirect(url_for("home.page"), 303)


@screen.post("/demo")
def demo() -> ResponseReturnValue:
    """The demo has an app of its own, so that no tab can mistake one course for the other."""
    folder = course().path / _DEMO
    with course().lock:
        if not (folder / COURSE / "term").exists():
            course().activity.report("Simulating a class and its term", 0, 0)
            bayesquiz.demo(folder)
        return jsonify(url=current_app.extensions["start_beside"](folder / COURSE))
