"""`list`, `show`, `check` and `schema`, and what they print."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import bayesquiz
from bayesquiz.cli.progress import show_progress

if TYPE_CHECKING:
    from bayesquiz.exercises.audit import Audit


@click.command("list")
def list_templates() -> None:
    """List the bank of templates."""
    rows = [("Template", "Topic", "Blanks", "Points", "Title")]
    rows += (
        (each.name, each.topic, str(each.blanks), f"{float(each.points):.4g}", each.title)
        for each in bayesquiz.list_templates()
    )
    name_width, topic_width = (max(len(row[column]) for row in rows) for column in (0, 1))
    for name, topic, blanks, points, title in rows:
        click.echo(f"{name:{name_width}}  {topic:{topic_width}}  {blanks:>6}  {points:>6}  {title}")
    click.echo("\nSee one with `bayesquiz show TEMPLATE`.")


@click.command()
@click.argument("template")
@click.option("--seed", default="", metavar="S", help="Draw another variant.")
@click.option("--with", "pins", multiple=True, metavar="PINS", help="Pin values: heads=6, or '{heads: 6, tails: 2}'.")
@click.option("--parts", multiple=True, metavar="LIST", help="Keep only these parts.")
@click.option("--choices", multiple=True, metavar="LIST", help="Offer these numeric parts as choices.")
@click.option("--digits", type=int, metavar="N", help="Significant figures, if not 3.")
@click.option("--page", metavar="FILE", help="Write the variant as an HTML page.")
@click.option("--open", "opens", is_flag=True, help="Write it as a page and open that in a browser.")
@click.option("--copy", metavar="FILE", help="Copy the template to a new file, to edit.")
def show(template: str, opens: bool, page: str | None, **options: Any) -> None:
    """Work one variant of a template: question, keys, mistakes and solution."""
    if opens and not page:
        import tempfile

        page = str(Path(tempfile.mkdtemp(prefix="bayesquiz-")))
    showing = bayesquiz.show(template, page=page, **options)
    if showing.copy:
        click.echo(f"Copied to {showing.copy}. Edit it, and name that file under a quiz's `exercises`.")
    if showing.page:
        click.echo(f"The page is {showing.page}.")
        if opens:
            import webbrowser

            webbrowser.open(showing.page.resolve().as_uri())
    if not (showing.copy or showing.page):
        click.echo(showing.text)
    for notice in showing.notices:
        click.echo(f"Note: {notice}")


@click.command()
@click.argument("targets", metavar="[TEMPLATE_OR_QUIZ]...", nargs=-1)
@click.pass_context
def check(ctx: click.Context, targets: tuple[str, ...]) -> None:
    """Audit templates and quizzes over many draws.

    With no argument, audits the bank. Exits with 1 if there is a fault.
    """
    from bayesquiz.exercises.writers.messages import counted

    checked = bayesquiz.check(*targets, progress=show_progress)
    for audit in checked.audits:
        _print_audit(audit)
    faults = counted(len(checked.faults), "fault") if checked.faults else "No faults"
    click.echo(f"{faults} in {counted(len(checked.audits), 'exercise')}.")
    ctx.exit(1 if checked.faults else 0)


def _print_audit(audit: "Audit") -> None:
    from bayesquiz.exercises.audit.findings import percent

    summary = f": {audit.variants}; {percent(audit.kept)} of draws are kept" if audit.variants else ""
    click.echo(click.style(audit.name, bold=True) + summary)
    for reason, share in audit.rejections[:3]:
        click.echo(f"  Redrawn, {percent(share)}: {reason}")
    if audit.carries:
        carries = "; ".join(f"{part} from {', '.join(earlier)}" for part, earlier in audit.carries.items())
        click.echo(f"  Carries: {carries}")
    for finding in audit.findings:
        heading = click.style("Fault", fg="red", bold=True) if finding.is_fault else "Note"
        click.echo(f"  {heading} ({finding.kind}): {finding}")
        if finding.values:
            click.echo(f"    with: {finding.values}")
    click.echo()


@click.command()
@click.argument("kind", metavar="[template|quiz]", default="template")
@click.option("--out", metavar="FILE", help="Write it to this .json file.")
def schema(kind: str, out: str | None) -> None:
    """Print the JSON Schema of templates or quizzes, for editors."""
    import json

    made = bayesquiz.schema(kind, out=out)
    click.echo(
        f"Put this line at the top of a {kind}:\n# yaml-language-server: $schema={out}"
        if out
        else json.dumps(made, indent=2)
    )
