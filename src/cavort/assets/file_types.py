"""The endings of the names of a game's files, in lower case, and the limits of its images."""

# Pillow's names, the commonest first. It knows more, but some of those start other programs.
IMAGE_FORMATS = ("PNG", "BMP", "GIF", "JPEG", "WEBP", "PCX", "TIFF", "QOI", "TGA")
# The largest texture that common graphics cards take.
MAX_IMAGE_SIDE = 16_384
# 256 MB once decoded.
MAX_IMAGE_PIXELS = 8192 * 8192
IMAGE_LIMITS = f"the limit is {MAX_IMAGE_SIDE:,} pixels a side and {MAX_IMAGE_PIXELS:,} in all"

LDTK_SUFFIXES = (".ldtk", ".ldtkl")
MAP_SUFFIXES = (".tmx", ".tmj")
# The files that `level(...)` can name; and with them, all that those may draw on but pictures.
LEVEL_SUFFIXES = (*MAP_SUFFIXES, ".ldtk")
WORLD_SUFFIXES = (".world",)
LEVEL_PART_SUFFIXES = (
    *MAP_SUFFIXES,
    *LDTK_SUFFIXES,
    *WORLD_SUFFIXES,
    ".tsx",
    ".tsj",
    ".tx",
    ".tj",
    ".tiled-project",
)

ASEPRITE_SUFFIXES = (".aseprite", ".ase")
# The first wins: a sheet can adjust any of the others, and an export may be older than its source.
SPRITE_SUFFIXES = (".toml", *ASEPRITE_SUFFIXES, ".json")
PICTURE_SUFFIXES = (".png", ".bmp", ".gif", ".jpg", ".jpeg", ".webp", ".pcx", ".tif", ".tiff", ".qoi", ".tga")
SOUND_SUFFIXES = (".wav", ".ogg", ".mp3", ".flac")
FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
FONT_PART_SUFFIXES = (*FONT_SUFFIXES, *PICTURE_SUFFIXES, ".toml")


def is_image_too_large(width: int, height: int) -> bool:
    return max(width, height) > MAX_IMAGE_SIDE or width * height > MAX_IMAGE_PIXELS
