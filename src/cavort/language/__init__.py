"""From `.fsm` files and spreadsheets to the model."""
