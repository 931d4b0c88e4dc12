// A dark visor with two glowing eyes shows which way it heads.
#ifndef VERTEX
void main() {
    vec3 way = ray(), offset = bounds.xyz - eye;
    float along = dot(offset, way), miss = length(offset - way * along);
    float range = along - sqrt(max(bounds.w * bounds.w - miss * miss, 0.0));
    float dot_size = max(along, 1e-3) / focus;
    vec3 point = eye + way * range, normal = normalize(point - bounds.xyz);

    vec3 own = vec3(dot(normal.xy, facing), dot(normal.xy, vec2(-facing.y, facing.x)), normal.z - 0.2);
    float blur = dot_size / bounds.w, front = step(0.0, own.x);
    float from_slit = length(vec2(max(abs(own.y) - 0.45, 0.0), own.z));
    float visor = front * (1.0 - smoothstep(-blur, blur, from_slit - 0.23));
    float eyes = front * (1.0 - smoothstep(-blur, blur, length(vec2(abs(own.y) - 0.28, own.z * 0.8)) - 0.1));

    vec3 seen = lit(color.rgb, shine, point, normal, way);
    seen = max(mirroring(seen, shine, normal, way), seen * 0.85);
    seen = mix(seen, vec3(0.03, 0.04, 0.08) + 0.12 * seen, visor);
    finish(mix(seen, vec3(1.0, 0.98, 0.85), eyes), range, (bounds.w - miss) / dot_size + 0.5);
}
#endif
