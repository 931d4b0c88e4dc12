"""From the model to specialised Python. It builds syntax trees, so no text of a user is ever run."""
