"""What every other package needs: diagnostics with their spans, and reading files."""
