#ifdef VERTEX
uniform vec2 rows;
in vec2 corner;

void main() {
    gl_Position = vec4(corner.x, corner.y < 0.0 ? rows.x : rows.y, 0.9999, 1.0);
}
#else
void main() {
    vec3 way = ray();
    float aside = 1.0 - dot(way, sun);
    float glow = 0.0035 / (aside + 0.005) + 1.0 - smoothstep(0.0008, 0.0011, aside);
    pixel = vec4(mix(sky(way), vec3(1.0, 0.98, 0.88), min(glow, 1.0)).bgr, 1.0);
}
#endif
