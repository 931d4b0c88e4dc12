"""The files that commands write. None replaces anything but cavort's own earlier output."""
