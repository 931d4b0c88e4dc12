// An edge of the ground, drawn back into a face. It wears the pixels that lie just inside that edge.
#ifdef VERTEX
in vec2 corner, extent;
in vec4 ends;
out vec2 spot;  // pixels along the edge, and depth
flat out vec4 edge;  // its start, and its direction
flat out vec2 size;  // its length, and the ground's thickness

void main() {
    float span = distance(ends.xy, ends.zw);
    edge = vec4(ends.xy, (ends.zw - ends.xy) / span);
    size = vec2(span, extent.x);
    spot = corner * vec2(span, extent.y);
    bool shows = dot(vec2(edge.w, -edge.z), eye - ends.xy) > 0.0;
    gl_Position = shows ? projected(mix(ends.xy, ends.zw, corner.x), spot.y) : vec4(2.0, 2.0, 2.0, 1.0);
}
#else
uniform vec4 feet[24];
uniform int foot_count;
in vec2 spot;
flat in vec4 edge;
flat in vec2 size;

float under_feet(vec2 place) {
    float dark = 0.0;
    for (int each = 0; each < foot_count; each++) {
        vec4 foot = feet[each];
        float height = place.y - foot.y;
        vec2 aside = (gl_FragCoord.xy - vec2(foot.x, place.y - lip)) / (foot.z * vec2(1.0, 0.42));
        float strength = foot.w * step(-foot.z - 2.0, height) * clamp(1.0 - height / 90.0, 0.0, 1.0);
        dark = max(dark, strength * (1.0 - smoothstep(0.25, 1.2, dot(aside, aside))));
    }
    return dark;
}

void main() {
    vec2 outward = vec2(edge.w, -edge.z), place = edge.xy + edge.zw * spot.x;
    float up = max(-outward.y, 0.0), back = spot.y * recess * view.x * 0.45;

    // A top repeats only its skin, such as grass. Each repeat slides along, or they would make stripes.
    float band = max(size.y * (up > 0.3 ? 0.19 : 0.6), 1.0), repeat = floor(back / band);
    float rim = size.x * 0.12;  // outlines lie there
    float along = rim + mod(spot.x + repeat * floor(size.x * 0.37), size.x - 2.0 * rim);
    float skin = min(1.0, size.y * 0.25);
    vec4 color = texel(face, edge.xy + edge.zw * along - outward * (skin + back - repeat * band));
    // The middle of the skin fills its holes, and calms a pattern that was drawn to be seen only once.
    vec2 middle = edge.xy + edge.zw * size.x * 0.5 - outward * (skin + band * 0.7);
    color += 0.45 * (texel(face, middle) + texel(face, middle - outward + edge.zw * rim));
    if (color.a < 0.1) discard;

    float light = 0.80 + 0.28 * up - 0.14 * outward.x - 0.24 * spot.y;
    light *= 1.0 - 0.1 * step(spot.x, 0.9) - 0.1 * step(abs(spot.y - 0.55), 0.025);
    vec2 dark = hidden(place + outward * 2.5, spot.y * up);
    float shadow = max(dark.r * 0.8, dark.g * 0.6) * up * smoothstep(0.1, 0.35, spot.y);
    vec3 seen = color.rgb / color.a * light * mix(vec3(1.0), SHADOW, shadow);
    pixel = vec4(seen * mix(vec3(1.0), SHADOW * 0.8, under_feet(place) * step(0.3, up)), 1.0);
}
#endif
