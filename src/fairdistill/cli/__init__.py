"""The command line. Commands import their work when they run, so that help comes at once."""

from typing import Annotated

import typer

from fairdistill.cli import (
    ask,
    audit,
    check,
    data,
    evaluate,
    export_dataset,
    export_gguf,
    fix,
    init,
    push,
    report,
    run,
    scaffold,
    score,
    serve,
    sweep,
)
from fairdistill.progress import reporting_errors

_PLAIN = {"no_args_is_help": True, "add_completion": False, "pretty_exceptions_enable": False, "rich_markup_mode": None}
_WITH_OVERRIDES = {"ignore_unknown_options": True}

app = typer.Typer(help="Distil a deliberating crowd of language models into one fair student.", **_PLAIN)  # type: ignore[arg-type]
app.command()(init.init)
app.command()(scaffold.scaffold)
app.command(context_settings=_WITH_OVERRIDES)(check.check)
app.command(context_settings=_WITH_OVERRIDES)(run.run)
app.command(context_settings=_WITH_OVERRIDES)(sweep.sweep)
app.command(context_settings=_WITH_OVERRIDES)(export_dataset.export_dataset)
app.command(context_settings=_WITH_OVERRIDES)(evaluate.evaluate)
app.command(context_settings=_WITH_OVERRIDES)(audit.audit)
app.command()(fix.fix)
app.command()(score.score)
app.command(context_settings=_WITH_OVERRIDES)(ask.ask)
app.command()(report.report)
app.command()(serve.serve)
app.command()(export_gguf.export_gguf)
app.command()(push.push)

data_app = typer.Typer(help="Export, inspect and write items.", **_PLAIN)  # type: ignore[arg-type]
data_app.command()(data.export)
data_app.command()(data.coverage)
data_app.command()(data.synthesize)
app.add_typer(data_app, name="data")


def _print_version(wanted: bool) -> None:
    if wanted:
        from fairdistill.version import __version__

        print(f"fairdistill {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    with reporting_errors():
        try:
            app(prog_name="fairdistill")
        except SystemExit as stop:
            if stop.code == 130:  # typer turns Ctrl-C into this, without a word.
                raise KeyboardInterrupt from None
            raise
