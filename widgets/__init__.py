"""What a reader sees. Private; it stays empty because every forked kernel imports it."""
