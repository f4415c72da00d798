"""What programs can rely on, a line each. `python -m tests.compatibility.interface` prints today's."""

import inspect

import typer.main

import kg
from kg.cli.main import make_app
from kg.queries import Library


def _python(name, thing):
    yield f"python {name}"
    if inspect.isfunction(thing):
        for place, argument in enumerate(inspect.signature(thing).parameters.values()):
            where = "" if argument.kind is argument.KEYWORD_ONLY else f" at {place}"
            yield f"python {name} argument {argument.name}{where}"
    elif inspect.isclass(thing):
        for member in {*vars(thing), *getattr(thing, "__annotations__", ())}:
            if not member.startswith("_"):
                yield from _python(f"{name}.{member}", vars(thing).get(member))


def interface():
    lines = {line for name in kg.__all__ for line in _python(name, getattr(kg, name))}
    for name, command in typer.main.get_command(make_app()).commands.items():
        flags = (flag for option in command.params for flag in (*option.opts, *option.secondary_opts))
        lines |= {f"command {name} {flag}" for flag in flags if flag.startswith("-")}
    for query in Library.of(None):
        lines |= {f"query {query.name} column {column}" for column in query.columns}
        lines |= {f"query {query.name} parameter {parameter.name}" for parameter in query.parameters}
    return lines


if __name__ == "__main__":
    print(*sorted(interface()), sep="\n")
