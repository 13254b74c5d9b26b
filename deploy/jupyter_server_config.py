"""Gives each user of a JupyterHub a book of their own, at /user/NAME/weapon-mastery/ and in JupyterLab's launcher.

Install the book and jupyter-server-proxy where the users' servers run. Put your hub's name below, and copy this file to
/etc/jupyter/, or add it to the one that is there.
"""

HUB_NAME = "hub.example.org"

c = get_config()  # noqa: F821 - Jupyter supplies it
c.ServerProxy.servers = {
    "weapon-mastery": {
        "command": [
            *("wmbook", "--no-browser"),
            *("--port", "{port}"),
            *("--base-url", "{base_url}weapon-mastery/"),
            *("--allow-host", HUB_NAME),
            *("--max-readers", "10"),
        ],
        "absolute_url": True,
        "timeout": 60,
        "launcher_entry": {"title": "Weapon Mastery"},
    }
}
