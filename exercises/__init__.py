"""Templates and quizzes, fair draws, and the pages made from them."""
