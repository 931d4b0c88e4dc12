// What all passes of a vista share. z is up, and places are measured from the ground under the eye.
uniform vec3 eye, right, down, ahead, sun, per_sun;  // the last is 1 / sun
uniform vec2 view;
uniform float focus, farthest;

#ifdef VERTEX
vec4 projected(vec3 point) {
    vec3 offset = point - eye;
    float depth = dot(offset, ahead);
    return vec4(vec2(dot(offset, right), dot(offset, down)) * 2.0 * focus / view, depth - 0.02, depth);
}
#else
uniform sampler2D sky_map, paving;
out vec4 pixel;

const vec3 HAZE = vec3(0.80, 0.86, 0.91);
const vec3 SAND = vec3(0.76, 0.67, 0.52);
const vec3 SUNLIGHT = vec3(0.66, 0.58, 0.42);
const vec3 SKYLIGHT = vec3(0.56, 0.61, 0.73);

vec3 long_ray() {
    vec2 aside = gl_FragCoord.xy - view * 0.5;
    return ahead * focus + right * aside.x + down * aside.y;
}

vec3 ray() {
    return normalize(long_ray());
}

vec3 sky(vec3 way) {
    return textureLod(sky_map, way.xy / (1.0 + abs(way.z)) * (0.5 / 1.02) + 0.5, 0.0).rgb;
}

vec3 fogged(vec3 color, float range) {
    float clear = max(1.0 - range / farthest, 0.0);
    return mix(HAZE, color, clear * clear);
}

// How much of the sun a solid hides from a point. `nature` is whether it is round, and its opacity.
float shadow(vec3 point, vec4 bounds, vec2 nature) {
    vec3 offset = bounds.xyz - point;
    vec3 middles = offset * per_sun, spans = bounds.w * abs(per_sun);
    vec3 enters = middles - spans, leaves = middles + spans;
    float first = max(max(enters.x, enters.y), max(enters.z, 0.0));
    float last = min(min(leaves.x, leaves.y), leaves.z);
    float along = max(dot(offset, sun), 0.0);
    float inside = mix((last - first) * 0.4, bounds.w - length(offset - sun * along), nature.x);
    float blur = 0.03 + 0.018 * mix(first, along, nature.x);
    return smoothstep(-blur, blur, inside - 0.03) * nature.y;
}
#endif
