"""Each template's route, by the template's name."""

ROUTES = {}


def route(function):
    ROUTES[function.__name__.replace("_", "-")] = function
    return function
