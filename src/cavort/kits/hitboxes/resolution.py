"""Applying a tick's hits: events, invulnerability and hitstop."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cavort.kits.hitboxes import rules, shapes
from cavort.kits.hitboxes.body import Combatant, Striker, holder_of, shield
from cavort.kits.hitboxes.detection import Hit, find_hits
from cavort.runtime.kit import KitActor, KitContext
from cavort.runtime.scenes import SceneState


class AskedStrikes(SceneState):
    """The calls of `strike`, which wait for the end of the tick. The world's own scene has them."""

    asked: tuple[tuple[Striker, Striker, float], ...] = ()


def resolve_hits(context: KitContext) -> None:
    if not (hits := find_hits(context) + list(_asked_hits(context))):
        return
    # Each victim takes its hardest hit first, and its answer to that may shield it from the others.
    first: dict[Striker, Hit] = {}
    others: dict[tuple[Striker, Striker], Hit] = {}
    for hit in sorted(hits, key=lambda each: (-each.damage, each.attacker.id, each.victim.id)):
        if first.setdefault(hit.victim, hit).attacker is not hit.attacker:
            others.setdefault((hit.attacker, hit.victim), hit)
    # Before any answer can change an animation.
    swings = {hit.attacker: rules.swing_of(hit.attacker) for hit in hits if hit.cause == "box"}
    landed = _land(context, list(first.values())) | _land(context, list(others.values()))
    for hit in hits:
        attacker, victim = hit[:2]
        if (attacker, victim) not in landed:
            continue
        if hit.cause == "box":
            swing = swings[attacker]
            attacker.hitbox_swing = swings[attacker] = swing._replace(victims=(*swing.victims, victim.id))
        # One who is invulnerable for a while is hurt again after that, without having to leave first.
        elif hit.cause == "contact" and isinstance(attacker, Combatant) and not rules.is_invulnerable(victim):
            attacker.hitbox_touching += (victim.id,)


def _asked_hits(context: KitContext) -> Iterator[Hit]:
    if not ((state := context.scenes[0].find(AskedStrikes)) and state.asked):
        return
    asked, state.asked = state.asked, ()
    for attacker, victim, damage in asked:
        if victim.alive and victim.started and not victim.suspended:
            areas = shapes.hurt_areas(victim)
            left, top, right, bottom = areas[0][0]
            point = shapes.meeting_point(shapes.contact_areas(attacker), areas)
            yield Hit(attacker, victim, damage, point or ((left + right) / 2, (top + bottom) / 2), "action")


def _land(context: KitContext, hits: Sequence[Hit]) -> set[tuple[Striker, Striker]]:
    landed = []
    for hit in hits:
        if (victim := hit.victim).alive and not (
            rules.is_intangible(victim) or rules.is_invulnerable(victim)
        ):
            landed.append(hit)
            if isinstance(victim, Combatant) and victim.v_invulnerable_ticks > 0.0:
                shield(victim, victim.v_invulnerable_ticks)
    answering: dict[Striker, None] = {}
    # `struck` comes last, so that of two who trade blows each ends up reeling.
    for to, event, values, hit in (*_events(landed, "hit_landed"), *_events(landed, "struck")):
        # With hitstop, both must be in their poses before they freeze.
        if _is_at_once(hit):
            context.send_now(to, event, values)
            answering[to] = None
        else:
            context.send(to, event, values, sender=hit.attacker)
    if at_once := [hit for hit in landed if _is_at_once(hit)]:
        _end_steps(context, list(answering))
        gone = [hit.attacker for hit in at_once if not hit.attacker.alive]
        context.handle_events(list(answering))
        for hit in at_once:
            _stop(context, hit)
        for attacker in gone:
            context.remove(attacker)  # once more, in case that a victim has kept `by` in a variable
        context.flush()
    return {(hit.attacker, hit.victim) for hit in landed}


def _is_at_once(hit: Hit) -> bool:
    parties = (hit.attacker, hit.victim, holder_of(hit.attacker), holder_of(hit.victim))
    return any(isinstance(each, Combatant) for each in parties)


def _events(hits: Sequence[Hit], event: str) -> Iterator[tuple[Striker, str, dict[str, object], Hit]]:
    for hit in hits:
        to, role, other = (
            (hit.victim, "by", hit.attacker) if event == "struck" else (hit.attacker, "victim", hit.victim)
        )
        if rules.hears(to.machine, event):
            yield (
                to,
                event,
                {role: other, "damage": hit.damage, "at_x": hit.point[0], "at_y": hit.point[1]},
                hit,
            )
        elif event == "struck":  # a `topdown` machine's own event, whose further values are its own too
            yield to, event, {role: other}, hit


def _end_steps(context: KitContext, actors: Sequence[Striker]) -> None:
    """The `steering` kit would do so before the next tick, and with that undo a knockback."""
    from cavort.kits.steering.body import Agent
    from cavort.kits.steering.step import forget_steps

    forget_steps(context, [each for each in actors if isinstance(each, Agent)])


def _stop(context: KitContext, hit: Hit) -> None:
    parties: tuple[KitActor, ...] = (hit.attacker, hit.victim, holder_of(hit.attacker), holder_of(hit.victim))
    ticks = (
        max(each.v_hitstop for each in parties if isinstance(each, Combatant)) if _is_at_once(hit) else 0.0
    )
    for each in parties if ticks > 0.0 else ():
        if each.alive:
            context.freeze(each, ticks)
            if hold := getattr(each, "hitbox_hold", None):
                hold()
