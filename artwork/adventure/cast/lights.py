"""Props that shine: shrines, lamps, glowcaps and the lighthouse's beacon."""

import numpy as np

from artwork.adventure.cast.cell import Cell, curl, marked
from artwork.adventure.cast.fire import flame, sparks
from artwork.pixels import Picture, recolour
from artwork.platformer.cast.shapes import sketch
from artwork.platformer.heroes.drawing import TWINKLES, flat, polar, shaded
from artwork.sheets import Animation, Sprite

SHRINE = sketch("""
    ............zS
    ...........zwSs
    ............Ss
    ..........zzzSSs
    ........lLlzzSSSss
    .z....lLllgzSSSSSsss....S
    .zzzllllgzgSSSSSSSSsssSSs
    ..SzzgzgzzSSSSSSSSSSSSss
    ...ssGssssssssssssssssd
    ......zSddddddddddSs
    ......zSddkkkkkkddSs
    ......zSdkkkkkkkkdSs
    ......zSdkkkkkkkkdSs
    ......zSdkkkkkkkkdSs
    ......zSdkkkkkkkkdSs
    ......zSdkkkkkkkkdSs
    ......zSdkkkkkkkkdSs
    ......zSdkkkkkkkkdSs
    ......zSdktOOOtEkdSs
    ....zzzzzzzzzzSSSSSSSs
    ....SSSSSSSSSSSsssssss
    .......ssssssssssss
    .........RrrrrrRR
    .........zSSroSss
    .........zSSrRrss
    .........zSSrSRss
    .........zSSRSSss
    .........zSsSSSsg
    .......lzzzSSSSSlgs
    .....lLlgzzzzzSSSSSSs
    .....zgSgSSSsSSSSssss
    ...zzzzzzzzzzzzSSSSSlls
    ...SSSSSsSSSSSSSsssggGs
""")
LANTERN = sketch("""
    ....tE
    ...tOtE
    ..tOOttE
    .tOOttEEe
    EEEEEEeeee
    .EnnnnnJe
    .EnJnnnne
    .EJnnnnne
    .Ennnnnne
    .Ennnnnne
    .Ennccnne
    ..Encnne
    ..OttEEe
""")
POST = sketch("...Ss ..zSSs" + " ...Ss" * 5 + " ..OttE" + " ...Ss" * 6 + " ..zSss ..zSss .zSSsss zSSSssss")


def shrine() -> Sprite:
    cell = Cell((32, 48), (16, 48))
    warm = SHRINE.copy()
    warm[8:21] = recolour(SHRINE[8:21], "kdSz", "RrOc")
    lit = [
        cell.figure(
            [cell.put(warm, -13, -34)],
            glow=[
                flame(cell, (0, -18.5), 3.2, n / 6, 0, "oOyw"),
                *(cell.centre(TWINKLES[n % 3 == 1], x, -20 - (n * 3 + x) % 18) for x in (-12, 11)),
            ],
        )
        for n in range(6)
    ]
    return cell.sprite(unlit=Animation([cell.figure([cell.put(SHRINE, -13, -34)])], 6), lit=Animation(lit, 6))


def lamp() -> Sprite:
    cell = Cell((16, 36), (8, 36))
    post = cell.put(POST, -4, -19)
    glass = cell.put(recolour(LANTERN, "nJ", "oy"), -5, -32)
    lit = [cell.figure([post, glass], glow=[flame(cell, (0, -23.5), 2.3, n / 4, 0, "yww")]) for n in range(4)]
    return cell.sprite(
        unlit=Animation([cell.figure([post, cell.put(LANTERN, -5, -32)])], 6), lit=Animation(lit, 7)
    )


def glowcap() -> Sprite:
    cell = Cell((28, 28), (14, 28))
    ys = cell.offsets()[1]

    def draw(ramp: str, n: int) -> Picture:
        groups = []
        for x, height, radius, lean in ((-1, 11, 6.5, 14), (-6, 5, 3.6, -35), (5, 4, 4, 40)):
            stalk = curl((x, -1.5), height, -90, lean)
            left, top = stalk[-1]
            cap = shaded(
                cell.disc((left, top), radius, radius * 0.85) & (ys < top + 1), ramp[n // 3 :][:3], 2
            )
            for angle in (-150, -85, -25):
                cap = marked(cap, cell.disc(polar(radius * 0.55, angle, (left, top)), radius / 6), "w")
            groups += [[shaded(cell.limb(stalk, [1.5, 1.1]), "Szw", 1)], [cap]]
        spores = [cell.centre(sketch(ramp[2]), x + n % 2, -12 - (n * 2 + x) % 12) for x in (-9, 2, 9)]
        return cell.figure(*groups, glow=spores)

    ramps = {"blue": "BbaA", "green": "glLw", "pink": "pqqw"}
    return cell.sprite(
        **{name: Animation([draw(ramp, n) for n in range(6)], 12) for name, ramp in ramps.items()}
    )


def beacon() -> Sprite:
    cell = Cell((64, 56), (32, 52))
    xs, ys = cell.offsets((0, -20))

    def draw(ramp: str, *glow: Picture) -> Picture:
        lens = shaded(cell.disc((0, -20), 10, 12, 2.6), ramp, 3)
        lens = marked(lens, (np.abs(ys) - xs**2 / 45) % 3 < 1, ramp[0])
        lens = marked(marked(lens, cell.disc((0, -20), 6), ramp[2]), cell.disc((0, -20), 5), ramp[0])
        brass = [
            cell.disc((0, -38), 2.4),
            cell.disc((0, -31), 8, 5.5) & (ys < -11),
            cell.polygon((-9, -31), (8, -31), (8, -30), (-9, -30)),
            cell.polygon((-9, -9), (8, -9), (4, -6), (-5, -6)),
            cell.polygon((-3, -5), (2, -5), (9, -2), (-10, -2)),
        ]
        return cell.figure(
            [lens], *([marked(shaded(part, "EtO", 3), np.abs(xs + 3) < 1, "y")] for part in brass), glow=glow
        )

    def rays(n: int) -> Picture:
        beams = (
            cell.limb([polar(14, a, (0, -20)), polar(23 + 5 * ((a // 30 + n) % 2), a, (0, -20))], [1.3, 0.5])
            for a in (-60, -30, 0, 30, 150, 180, 210, 240)
        )
        return cell.merge(*(flat(beam, "y") for beam in beams))

    lit = [
        cell.merge(
            rays(n // 2),
            draw(
                "Oyw",
                flame(cell, (0, -17), 4.4, n / 4),
                sparks(cell, (0, -20), 16 + 2 * n, range(-165, 0, 50), 1),
            ),
        )
        for n in range(4)
    ]
    return cell.sprite(unlit=Animation([draw("nJH")], 6), lit=Animation(lit, 6))
