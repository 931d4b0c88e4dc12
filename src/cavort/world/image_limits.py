"""Which image files the engine takes. Readers check headers by these, and drawing decodes by them."""

# Pillow's names, the commonest first. It knows more, but some of those start other programs.
IMAGE_FORMATS = ("PNG", "BMP", "GIF", "JPEG", "WEBP", "PCX", "TIFF", "QOI", "TGA")
# The largest texture that common graphics cards take.
MAX_IMAGE_SIDE = 16_384
# 256 MB once decoded.
MAX_IMAGE_PIXELS = 8192 * 8192
