"""For `cavort why`: why a hit did not land."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from cavort.devtools.explain.history import History
from cavort.devtools.explain.report import MAX_ARROWS, Line, counted, note
from cavort.kits.hitboxes import rules, shapes
from cavort.kits.hitboxes.body import Combatant, Striker, holder_of
from cavort.model.portable_math import hypot
from cavort.runtime.actor import FROZEN, Actor

_Miss = tuple[float, str]  # the gap between their boxes, and the words


def missed_events(history: History, tick: int, subject: Actor, wanted: Collection[str]) -> list[Line]:
    """Without a state to ask about, nothing is `wanted`, and only boxes that overlapped in vain are told."""
    lines: list[Line] = []
    for event in ("struck", "hit_landed"):
        if event in wanted or (not wanted and event == "struck" and event in subject.machine.handled_events):
            misses = sorted(_misses(history, tick, subject.id, event), key=lambda each: each[0])
            if wanted:
                told = [words for gap, words in misses if not gap] or [words for _, words in misses[:1]]
                lines += map(note, told[:MAX_ARROWS] or [_NOBODY[event]])
            else:
                lines += [note(words) for gap, words in misses[:MAX_ARROWS] if not gap]
    return lines


_NOBODY = {
    "struck": "No other actor in its level showed a `hit` box, or had `contact_damage`.",
    "hit_landed": "It showed no `hit` box and had no `contact_damage`, or nothing near has `on struck`.",
}


def _misses(history: History, tick: int, subject: int, event: str) -> Iterator[_Miss]:
    history.seek(tick)
    before = {(a.id, v.id): (_is_spent(a, v), _safe_until(v)) for a, v in _pairs(history, subject, event)}
    # These would have been found at the end of the last tick, and have arrived on this one.
    late = [(a, v) for a, v in _pairs(history, subject, event) if not rules.is_at_once(a, v)]
    arrived = {event for _, to, event, _ in history.world.sim.event_queue.queue if to.id == subject}
    earlier = {(a.id, v.id): _miss(a, v) for a, v in late if event not in arrived}
    history.step()
    for attacker, victim in _pairs(history, subject, event):
        was_spent, was_safe_until = before.get((attacker.id, victim.id), (False, _safe_until(victim)))
        if _is_spent(attacker, victim) and not was_spent:
            if not rules.is_at_once(attacker, victim):
                yield (
                    0.0,
                    f"{attacker!r} struck {victim!r} as this tick ended, so `{event}` comes on the next.",
                )
                earlier.pop((attacker.id, victim.id), None)
        elif rules.is_at_once(attacker, victim) and _safe_until(victim) == was_safe_until:
            yield from filter(None, [_miss(attacker, victim)])
    yield from filter(None, earlier.values())


def _pairs(history: History, subject: int, event: str) -> list[tuple[Striker, Striker]]:
    present = [each for each in history.world.sim.context.present(Striker) if each.inactive in (0, FROZEN)]
    return [
        pair
        for one in present
        if one.id == subject
        for other in present
        if other is not one and other.scene.room is one.scene.room
        if rules.role_of((pair := (other, one) if event == "struck" else (one, other))[1]).feels
    ]


def _is_spent(attacker: Striker, victim: Striker) -> bool:
    touching = attacker.hitbox_touching if isinstance(attacker, Combatant) else ()
    return victim.id in (*touching, *(attacker.hitbox_swing.victims if attacker.hitbox_swing else ()))


def _safe_until(victim: Striker) -> float:
    return victim.hitbox_safe_until if isinstance(victim, Combatant) else 0.0


def _miss(attacker: Striker, victim: Striker) -> _Miss | None:
    hurt, found = shapes.hurt_areas(victim), []
    if boxes := shapes.frame_areas(attacker, "hit"):
        found.append((f"The `hit` box of {attacker!r}", boxes, "had already hit it in this swing"))
    if isinstance(attacker, Combatant) and attacker.v_contact_damage > 0.0:
        found.append(
            (
                f"The body of {attacker!r}",
                shapes.contact_areas(attacker),
                "had already hurt it, and they had not parted",
            )
        )
    misses = []
    for what, areas, spent in found:
        if not shapes.meeting_point(areas, hurt):
            gap = min(_gap(one, other) for one in areas for other in hurt)
            by = f": it was {counted(round(gap, 1), 'pixel')} away" if gap >= 0.05 else ""
            misses.append((gap + 1e-9, f"{what} did not overlap {victim!r}{by}."))
        elif cause := _cause(attacker, victim, spent):
            misses.append((0.0, f"{what} overlapped {victim!r}, but {cause}."))
    return min(misses, default=None)


def _cause(attacker: Striker, victim: Striker, spent: str) -> str:
    if holder_of(attacker) is holder_of(victim):
        return "they were attached to each other"
    if rules.are_allies(attacker, victim):
        return f'both were of the team "{rules.team_of(victim)}"'
    if not rules.crosses_kits(attacker, victim):
        return "it is of another kit; add `hitboxes` to the `uses` of either"
    if not rules.reaches(attacker, victim):
        return "its kit said that it does not reach so far"
    if _is_spent(attacker, victim):
        return spent
    if rules.is_intangible(victim):
        return "that was `intangible`"
    if rules.is_invulnerable(victim):
        left = _safe_until(victim) - victim.context.age(victim)
        return f"that was invulnerable, with {counted(left)} to go"
    return "it was frozen" if attacker.inactive else ""


def _gap(one: shapes.Area, other: shapes.Area) -> float:
    a, b = one[0], other[0]
    return hypot(max(a[0] - b[2], b[0] - a[2], 0.0), max(a[1] - b[3], b[1] - a[3], 0.0))
