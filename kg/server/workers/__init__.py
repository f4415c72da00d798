"""Running queries in processes that can be killed, since Oxigraph can't be interrupted.

    server (pool) ── starts ──▶ holder, one a build ── forks ──▶ worker, one a running query

The holder loads the graph once and runs no query. A worker shares its memory, so a new one takes
milliseconds. Each worker talks to the server over a socket of its own.
"""
