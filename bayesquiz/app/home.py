"""The course: its sets."""

from flask import Blueprint, render_template

screen = Blueprint("home", __name__)


@screen.get("/")
def page() -> str:
    return render_template("home.html")
