"""The Clockwork Baron himself, from the shoulders up."""

from artwork.pixels import Picture, Point, compose, grids, recolour
from artwork.platformer.cast.shapes import edged, mirrored, sketch

CELL = (32, 32)
HEAD = mirrored(
    sketch("""
    t..........
    tt.........
    Ettt..ttttt
    .Ettttttttt
    .EEtttttttt
    .EEttttttEE
    EEtccccctEE
    EtccccccctE
    Etccccccctt
    Etccccccctt
    eEtcccccttt
    eEEttttttEE
    .eeEEEEEEEE
    ..eeeeeeeee
    .PPppppppwr
    PPpppppppPr
""")
)
# Glaring, blinking, furious, dizzy and out cold. Each is the left eye.
LEFT_EYES = grids("""
    kkk...... ......... kkk...... ..kkkkk.. .........
    .kkkkk... kkk...... .kkkkk... .kwwwwwk. .kk...kk.
    .kwwkkkk. .kkkkk... .krrkkkk. kwwkkkwwk ..kk.kk..
    kwwwwwwkk .kEEkkkk. krooyyokk kwkwwwkwk ...kkk...
    kwwwwwwwk kEEEEEEEk kroywwyrk kwkwkwkwk ..kk.kk..
    kwwwwwwwk kkEEEEEkk krroyyork kwkwwkwwk .kk...kk.
    .kzwwwzk. .kkkkkkk. .krrrrrk. .kwkwwwk. .........
    ..kkkkk.. ......... ..kkkkk.. ..kkkkk.. .........
""")
EYES = dict(zip(("glare", "blink", "fury", "dizzy", "out"), map(mirrored, LEFT_EYES), strict=True))
PUPILS = sketch("Okk......Okk Okk......Okk .O........O")
BEAK, BEAK_OPEN = sketch(".kk kyOk kyok kOrk .kk"), sketch(".kk kyOk kOok kkkk kRRk kqrk .kk")
WHISKERS = {
    "proud": mirrored(sketch(".ww.......... w........www. ww.....wwwwww zwwwwwwwwwwz. .zzwwwwzzz...")),
    "limp": mirrored(sketch(". .........www. ......wwwwwww ....wwwwzzz.. ...wwzz ...wz ...z")),
}
HAT = sketch("""
    ..qqppppppP
    ..qpppppPPP
    ..qpppppPPP
    ..qppppPPPP
    ..orryOrRRR
    qpppppppPPPPP
""")


def head(eyes: str, hat: Point = (0, 0), hot: bool = False) -> Picture:
    return compose(
        CELL,
        (edged(recolour(HEAD, "tEc", "rRq") if hot else HEAD), 4, 12),
        (EYES[eyes], 7, 16),
        *([(PUPILS, 11, 20)] if eyes == "glare" else []),
        (edged(HAT), 9 + hat[0], 8 + hat[1]),
    )


def moustache(eyes: str, shouting: bool) -> Picture:
    """With the beak. It is apart from the head so that it can hang over whatever he sits in."""
    whiskers = WHISKERS["limp" if eyes in ("dizzy", "out") else "proud"]
    return compose(CELL, (edged(whiskers), 2, 23 - shouting), (BEAK_OPEN if shouting else BEAK, 14, 21))
