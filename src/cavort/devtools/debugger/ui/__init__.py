"""The debugger's picture and controls."""
