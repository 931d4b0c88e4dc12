// Slabs of sandstone with moss between them.
#ifdef VERTEX
uniform vec2 rows;
in vec2 corner;

void main() {
    gl_Position = vec4(corner.x, corner.y < 0.0 ? rows.x : rows.y, 0.9999, 1.0);
}
#else
uniform sampler2D shade;
uniform vec2 origin;

const float SLAB = 5.0;
const vec3 MOSS = vec3(0.50, 0.53, 0.30);

void main() {
    vec3 way = ray();
    float range = min(eye.z / max(-way.z, 1e-5), farthest);
    vec2 at = (origin + way.xy * range) / SLAB;
    vec3 fine = texture(paving, at / 8.0, -0.7).rgb;
    float broad = textureLod(paving, at / 128.0, 0.0).g;

    // A joint thinner than a pixel fades instead of flickering.
    vec2 width = fwidth(at) + 1e-5;
    vec2 joints = clamp((0.016 - abs(fract(at + 0.5) - 0.5)) / width + 0.5, 0.0, 1.0) * min(0.032 / width, 1.0);
    float moss = smoothstep(0.50, 0.68, broad + 0.5 * (fine.r - 0.5));
    vec3 color = mix(SAND * (0.93 + 0.13 * fine.b), MOSS, moss * 0.85) * (0.80 + 0.4 * fine.r);
    color *= 1.0 - max(joints.x, joints.y) * (0.42 - 0.32 * moss);

    vec2 hidden = texelFetch(shade, ivec2(gl_FragCoord.xy), 0).rg;
    color *= SKYLIGHT * (1.0 - hidden.g) + SUNLIGHT * 0.8 * (1.0 - hidden.r);
    pixel = vec4(fogged(color, range).bgr, 1.0);
}
#endif
