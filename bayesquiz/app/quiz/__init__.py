"""Writing a quiz: picking and ordering exercises, questions of one's own, settings, previews, and making its set."""

from bayesquiz.app.quiz import actions as actions, editor as editor, own_questions as own_questions
from bayesquiz.app.quiz.context import screen as screen
