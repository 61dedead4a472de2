"""Format codes, such as `#,##0.00` and `dd.mm.yyyy`, and the functions that apply them."""
