// For textures that are painted once: a square from -1 to 1, and noise that tiles.
#ifdef VERTEX
in vec2 corner;
out vec2 place;

void main() {
    place = corner;
    gl_Position = vec4(corner, 0.0, 1.0);
}
#else
in vec2 place;
out vec4 pixel;

float chance(vec2 cell) {
    uvec2 whole = uvec2(ivec2(cell) + 4096);
    uint bits = whole.x * 747796405u + whole.y * 2891336453u;
    bits = (bits ^ (bits >> 15)) * 1664525u;
    bits = (bits ^ (bits >> 13)) * 1103515245u;
    return float(bits >> 16) / 65535.0;
}

float noise(vec2 at, float period) {
    vec2 low = mod(floor(at), period), high = mod(low + 1.0, period);
    vec2 share = smoothstep(0.0, 1.0, fract(at));
    return mix(
        mix(chance(low), chance(vec2(high.x, low.y)), share.x),
        mix(chance(vec2(low.x, high.y)), chance(high), share.x),
        share.y
    );
}

float billows(vec2 at, float period) {
    float sum = 0.0;
    for (float fineness = 1.0; fineness < 20.0; fineness *= 2.0)
        sum += noise(at * fineness, period * fineness) / fineness;
    return sum / 1.9375;
}
#endif
