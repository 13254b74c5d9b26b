"""The reader’s own table: characters, house rules, the weapon workshop, and the files that hold them."""
