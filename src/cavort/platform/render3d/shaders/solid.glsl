// A box a little larger than the solid picks the pixels, and each of them traces the true shape.
uniform vec4 bounds;

#ifdef VERTEX
in vec3 corner;

void main() {
    float margin = 2.0 * (distance(bounds.xyz, eye) + bounds.w) / focus;
    gl_Position = projected(bounds.xyz + corner * (bounds.w + margin));
}
#else
uniform vec4 color, casters[CASTERS];
uniform vec2 facing, natures[CASTERS];
uniform float shine;

vec3 lit(vec3 paint, float gloss, vec3 point, vec3 normal, vec3 way) {
    float sunny = 1.0;
    for (int each = 0; each < CASTERS; each++)
        sunny = min(sunny, 1.0 - shadow(point, casters[each], natures[each]));
    float toward = dot(normal, sun);
    // The sky is brighter on one side, so that two faces in the shade still differ.
    vec3 around = mix(SAND * 0.62, SKYLIGHT * 1.12, 0.6 + 0.4 * normal.z) * (1.08 - 0.13 * abs(normal.y));
    around *= 0.72 + 0.28 * smoothstep(0.0, 2.5, point.z);
    vec3 seen = paint * (around + SUNLIGHT * max(toward, 0.0) * sunny);
    float glint = pow(max(dot(normal, normalize(sun - way + 1e-7)), 1e-4), 20.0 + 110.0 * gloss);
    return seen + vec3(1.0, 0.96, 0.85) * glint * gloss * sunny * smoothstep(0.0, 0.1, toward) * 1.3;
}

vec3 mirroring(vec3 seen, float gloss, vec3 normal, vec3 way) {
    vec3 bounced = reflect(way, normal);
    vec3 mirrored = mix(SAND * 0.6, sky(bounced), smoothstep(-0.08, 0.02, bounced.z));
    float grazing = 1.0 - clamp(-dot(way, normal), 0.0, 1.0);
    vec3 tinted = mirrored * mix(color.rgb * 1.1 + 0.12, vec3(1.0), grazing * grazing);
    return mix(seen, tinted, gloss * (0.34 + 0.5 * grazing * grazing * grazing));
}

void finish(vec3 seen, float range, float cover) {
    if (cover <= 0.0 || range <= 0.0) discard;
    gl_FragDepth = range / (range + 50.0);
    pixel = vec4(fogged(seen, range).bgr, min(cover, 1.0) * color.a);
}
#endif
