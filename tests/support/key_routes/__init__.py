"""Every key, worked out from the drawn values by enumeration, numerical integration or scipy.stats."""

from support.key_routes import beta, computing, conjugate, discrete, models
from support.key_routes.registry import ROUTES

__all__ = ["ROUTES", "beta", "computing", "conjugate", "discrete", "models"]
