"""Applying a tick's hits: events, invulnerability and hitstop."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cavort.kits.hitboxes import rules, shapes
from cavort.kits.hitboxes.body import Combatant, Striker, shield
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
    """Each victim's shield is raised as it is hit. Gives the pairs whose hits were not stopped by one."""
    landed = []
    for hit in hits:
        victim = hit.victim
        if victim.alive and not (rules.is_intangible(victim) or rules.is_invulnerable(victim)):
            landed.append(hit)
            if isinstance(victim, Combatant) and victim.v_invulnerable_ticks > 0.0:
                shield(victim, victim.v_invulnerable_ticks)
    # `struck` comes last, so that of two who trade blows each ends up reeling.
    for hit in landed:
        if rules.hears(hit.attacker.machine, "hit_landed"):
            _tell(context, hit, hit.attacker, "hit_landed", {"victim": hit.victim})
    for hit in landed:
        _tell(context, hit, hit.victim, "struck", {"by": hit.attacker})
    if at_once := [hit for hit in landed if rules.is_at_once(hit.attacker, hit.victim)]:
        _answer(context, at_once)
    return {(hit.attacker, hit.victim) for hit in landed}


def _tell(context: KitContext, hit: Hit, to: Striker, event: str, values: dict[str, object]) -> None:
    if rules.hears(to.machine, event):  # else it is a `topdown` machine's own event, with its own values
        values |= {"damage": hit.damage, "at_x": hit.point[0], "at_y": hit.point[1]}
    if not rules.is_at_once(hit.attacker, hit.victim):
        context.send(to, event, values, sender=hit.attacker)
    elif to.alive:
        context.send_now(to, event, values)


def _answer(context: KitContext, hits: Sequence[Hit]) -> None:
    # The `steering` kit imports the kits that include this one.
    from cavort.kits.steering.body import Agent
    from cavort.kits.steering.step import forget_steps

    attackers = (hit.attacker for hit in hits if rules.hears(hit.attacker.machine, "hit_landed"))
    told = list(dict.fromkeys((*attackers, *(hit.victim for hit in hits))))
    gone = [hit.attacker for hit in hits if not hit.attacker.alive]
    # That kit would do so before the next tick, and with that undo a knockback.
    forget_steps(context, [each for each in told if isinstance(each, Agent)])
    context.handle_events(told)
    for hit in hits:
        _stop(context, rules.parties(hit.attacker, hit.victim))
    for attacker in gone:
        context.remove(attacker)  # once more, in case a victim has kept `by` in a variable
    context.flush()


def _stop(context: KitContext, parties: Sequence[KitActor]) -> None:
    ticks = max((each.v_hitstop for each in parties if isinstance(each, Combatant)), default=0.0)
    for each in parties if ticks > 0.0 else ():
        if each.alive:
            context.freeze(each, ticks)
            if hold := getattr(each, "hitbox_hold", None):
                hold()
