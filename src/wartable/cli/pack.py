import typer

pack = typer.Typer()
