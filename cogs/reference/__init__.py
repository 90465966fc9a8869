"""What `/rules` and datasheets say of the content, under any house rules."""
