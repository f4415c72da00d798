"""Running queries in processes that can be killed, since Oxigraph can't be interrupted.

    server (pool) ── starts ──▶ fork server, one per build ── forks ──▶ worker, one per running query

The fork server loads the graph once and runs no query. A worker shares its memory, so a new one takes
milliseconds. Each worker talks to the server over a socket of its own.
"""
