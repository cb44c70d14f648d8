"""Chat cards: `data` is what the journal keeps, `face` what one viewer may see, `render` the markup."""
