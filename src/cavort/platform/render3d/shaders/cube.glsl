// Bevelled, with a sunken panel on each face.
#ifndef VERTEX
void main() {
    vec3 way = ray();
    vec3 inverse = 1.0 / (way + vec3(equal(way, vec3(0.0))) * 1e-7);
    vec3 middles = (bounds.xyz - eye) * inverse, spans = bounds.w * abs(inverse);
    vec3 enters = middles - spans, leaves = middles + spans;
    float range = max(max(enters.x, enters.y), enters.z);
    float inside = min(min(leaves.x, leaves.y), leaves.z) - range;
    float cover = inside / max(fwidth(inside), 1e-6) + 0.8;

    vec3 point = eye + way * range, own = point - bounds.xyz;
    float dot_size = max(range, 1e-3) / focus;  // smoothstep is undefined unless its edges rise
    float bevel = max(0.03 * bounds.w + 0.1, 1.5 * dot_size);
    vec3 normal = normalize(sign(own) * max(abs(own) - bounds.w + bevel, 0.0) + 1e-6);
    vec2 on_face = range == enters.x ? own.yz : range == enters.y ? own.xz : own.xy;
    float from_edge = bounds.w - max(abs(on_face.x), abs(on_face.y));
    float blur = dot_size / max(abs(dot(way, normal)), 0.25);
    float frame = 0.16 * bounds.w + 0.2;
    float panel = smoothstep(-blur, blur, from_edge - frame);
    float groove = panel * (1.0 - smoothstep(0.0, 0.05 * bounds.w + 2.0 * blur, from_edge - frame));
    float grain = textureLod(paving, (on_face + bounds.w * 3.0) / 36.0, log2(max(blur * 14.0, 1.0))).r;

    vec3 paint = color.rgb * (0.82 + 0.4 * grain) * (1.06 - 0.13 * panel - 0.24 * groove);
    paint += 0.13 * (1.0 - smoothstep(0.0, bevel, from_edge));
    vec3 seen = lit(paint, shine, point, normal, way);
#if CASTERS > 2  // shiny cubes get the full shader
    seen = mirroring(seen, shine, normal, way);
#endif
    finish(seen, range, cover);
}
#endif
