"""Chat cards: `data` is what the journal keeps, `layout` what one viewer is shown, `render` the markup."""
