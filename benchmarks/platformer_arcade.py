"""The scene of platformer.py under arcade's platformer physics. Reads JSON, and prints seconds a tick."""

import json
import statistics
import sys
import time

task = json.load(sys.stdin)
sys.path.insert(0, task["home"])

import arcade  # noqa: E402

# arcade's y grows upward.
walls = arcade.SpriteList(use_spatial_hash=True, spatial_hash_cell_size=32, lazy=True)
left_edge = [[(-16, y), (0, y), (0, y + 16), (-16, y + 16)] for y in range(0, 384, 16)]
for points in task["walls"] + left_edge:
    x, y = min(x for x, _ in points) + 8, max(y for _, y in points) - 8
    wall = arcade.SpriteSolidColor(16, 16, x, -y)
    wall.hit_box = arcade.hitbox.HitBox(tuple((px - x, y - py) for px, py in points), position=(x, -y))
    walls.append(wall)

walkers = []
for values in task["walkers"]:
    sprite = arcade.SpriteSolidColor(14, 10, values["x"], 5 - values["y"])
    walkers.append(
        (sprite, arcade.PhysicsEnginePlatformer(sprite, walls=walls, gravity_constant=0.25), values)
    )

times = []
for tick in range(160):
    start = time.perf_counter()
    for sprite, engine, values in walkers:
        before, sprite.change_x = sprite.center_x, values["speed"] * values["way"]
        if tick % (int(values["rest"]) + 32) == int(values["rest"]) and engine.can_jump():
            sprite.change_y = 4
        engine.update()
        if sprite.center_x == before:
            values["way"] *= -1
    times.append(time.perf_counter() - start)
print(statistics.median(times[60:]))
