"""Each head is drawn once. Its expressions are patches of eyes and a mouth."""

from artwork.fighter.cast.heads import FACES

# Spaces keep what is underneath.
EYES = {
    "calm": ("ggg   gg", "kkkk  kk", "wwk   kw", " wk   k "),
    "shout": ("gg     g", "kkgg ggk", "wwkk kkw", "        "),
    "hurt": ("  gg gg ", "kk     k", "  kk kk ", "kk     k"),
    "out": ("        ", " gg   gg", "k  k k  ", " kk   kk"),
    "glad": ("ggg   gg", " kk   kk", "k  k k  ", "        "),
}
MOUTHS = {
    "calm": ("     ", " dmmd", "     "),
    "shout": ("mwwwm", "mmmmm", " mMm "),
    "hurt": (" mmm ", "mwwwm", " mmm "),
    "out": ("     ", "  mm ", "  mM "),
    "glad": ("m   m", " mwwm", "  mm "),
}


def _faces(text: str, eyes: tuple[int, int], mouth: tuple[int, int]) -> str:
    """The head with each expression, side by side."""
    heads = []
    for face in FACES:
        rows = [list(row) for row in text.split()]
        for patch, (left, top) in ((EYES[face], eyes), (MOUTHS[face], mouth)):
            for y, row in enumerate(patch):
                for x, letter in enumerate(row):
                    if letter != " ":
                        rows[top + y][left + x] = letter
        heads.append(["".join(row) for row in rows])
    return "\n".join(" ".join(row) for row in zip(*heads, strict=True))


HERO = _faces(
    """
    ........hH..hH.....
    .....hHHHJHHHJH.H..
    ...hHHHJJJJHJJJHJH.
    ..hHHHJJHHHJJHHJJH.
    .hhHHHHHHhHHHhHHHHH
    .ghrRRRRRRRRRRRRRh.
    ghhrrrRRRRRRRRRRR..
    gghhhHhsSSSLLSSSs..
    .ghhhHhSSSSSLLSSS..
    .ggdshhSSSSSLSSSS..
    .ggdShhSSSSSSLSSS..
    ..ggdshSSSSSSLLSS..
    ..g.gdhsSSSSSsSSS..
    .....ddsSSSSSSSS...
    ......ddsSSSSSSS...
    ........dsSSSSS....
    ..........dsSS.....
    """,
    eyes=(9, 7),
    mouth=(10, 13),
)
PUNK = _faces(
    """
    ......H...J...J....
    ...H..HH..JH.JH....
    ...hH.hHJ.HJHJH..J.
    H..hHHhHJHHJHJHHJH.
    hH.ghHhHHhHHHHHHH..
    .hHghhhhhhhhHHHh...
    .ghhgdssssssshhS...
    h.ggdssSSSSLLSSS...
    hhgdssSSSSSSLLSSS..
    .ggdssSSSSSSSSSSS..
    ..gdssSSSSSSSSSSS..
    ..gdsdsSSSSSLSSSS..
    ...dSdsSSSSSSLSSS..
    ...dSdsSSSSSSLLSSS.
    ....RdssSSSSSsddS..
    ....R.dsSSSSSSSS...
    ......ddsSSSSSSS...
    .......ddsSSSSSS...
    .........ddsShHh...
    ............ghh....
    """,
    eyes=(9, 9),
    mouth=(10, 15),
)
BRUISER = _faces(
    """
    ......rrRRRRr......
    ....rrRRRRRRRRr....
    ...rrRrRRrRRrRRr...
    ..rrrRrRRrRRrRRRr..
    ..rrrrrrrrrrrrrrr..
    .rrRrRRrRRrRRrRRRr.
    .rrRrRRrRRrRRrRRRr.
    ..ghhdssssssssssd..
    ..ghhsSSSSSSSSSSS..
    .dshhsSSSSSSSSSSS..
    .sdShsSSSSSSLSSSS..
    .sdShsSSSSSSLLSSSS.
    ..dshsSSSSSsLLLSSS.
    ..dshhsSSSSSdddSS..
    ..ddhhhsshHHHHHHHh.
    ...dghhsshsSSSSShh.
    ...ddghsshsSSSSShh.
    ....ddgsshsSSSSSh..
    .....dddssSSSLLSS..
    .......dddssssss...
    """,
    eyes=(9, 8),
    mouth=(11, 15),
)
