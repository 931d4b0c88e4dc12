// What one solid hides from the ground. Red: of the sun. Green: of the sky.
#ifdef VERTEX
uniform vec4 area;
in vec2 corner;

void main() {
    gl_Position = projected(vec3(mix(area.xy, area.zw, corner * 0.5 + 0.5), 0.0));
}
#else
uniform vec4 bounds;
uniform vec2 nature;

void main() {
    vec3 way = long_ray();
    vec3 point = vec3(way.xy * (eye.z / max(-way.z, 1e-3)), 0.0);
    vec3 offset = abs(point - bounds.xyz);
    float radius = bounds.w * nature.x;
    float gap = length(max(offset - bounds.w + radius, 0.0)) - radius;
    float close = clamp(1.0 - gap / 2.4, 0.0, 1.0);
    pixel = vec4(shadow(point, bounds, nature), 0.4 * close * close * nature.y, 0.0, 1.0);
}
#endif
