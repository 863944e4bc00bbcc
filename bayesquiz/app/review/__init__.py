"""Review: all that waits for a person, one item at a time. The screens for written answers and students share it."""

from bayesquiz.app.review import by_hand as by_hand, files as files, items as items, taking_back as taking_back
from bayesquiz.app.review.session import screen as screen
