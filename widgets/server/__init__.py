"""The `wmbook` command and its server. This file stays empty: every forked kernel imports it."""
