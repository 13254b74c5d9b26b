"""The reference shelf: sheets to print, the glossary and the rulings."""
