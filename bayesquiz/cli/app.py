"""`app`, and what it prints."""

from contextlib import suppress
from threading import Thread

import click

import bayesquiz
from bayesquiz.app.pauses import collect_rarely


@click.command()
@click.argument("folder", metavar="[FOLDER]", default=".")
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="Use this port, not any free one.")
@click.option("--no-open", is_flag=True, help="Print the link without opening a browser.")
def app(folder: str, port: int, no_open: bool) -> None:
    """Run a course in your browser: write, hand out, collect, review and return."""
    import webbrowser

    collect_rarely()
    with bayesquiz.start_app(folder, port=port) as running, suppress(KeyboardInterrupt):
        click.echo(f"The app for {running.folder} is at:\n\n  {running.url}\n")
        click.echo("The link works only on this computer, and opens keys and marks: keep it to yourself.")
        click.echo("Leave this window open while you work. To stop, close it or press Ctrl+C.")
        if not no_open:
            # With some browsers, opening returns only when the browser is closed.
            Thread(target=webbrowser.open, args=[running.url], daemon=True).start()
        running.wait()
