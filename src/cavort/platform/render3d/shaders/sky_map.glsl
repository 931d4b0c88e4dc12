// The upper half of all directions, in stereographic projection: sky, clouds and hills.
#ifndef VERTEX
const vec3 HAZE = vec3(0.80, 0.86, 0.91);  // as in outdoors.glsl

vec3 behind_hills(vec3 color, vec3 way, float roughness, float height, vec3 tint) {
    float ridge = height * (billows(normalize(way.xy) * roughness + 40.0, 256.0) * 1.9 - 0.42);
    vec3 hill = mix(HAZE, tint, smoothstep(0.0, height * 0.7, way.z));
    return mix(hill, color, smoothstep(-0.0015, 0.0015, way.z - ridge));
}

void main() {
    vec2 spot = place * 1.02;
    vec3 way = vec3(2.0 * spot, 1.0 - dot(spot, spot)) / (1.0 + dot(spot, spot));
    way.z = max(way.z, 0.0);
    vec3 color = mix(vec3(0.20, 0.43, 0.82), HAZE, exp(-3.6 * way.z));
    vec2 overhead = way.xy / (way.z + 0.16) * 1.5 + 17.0;
    float cloud = billows(overhead, 256.0);
    float lit = clamp(0.7 + 4.0 * (cloud - billows(overhead + vec2(0.12, -0.1), 256.0)), 0.0, 1.0);
    float cover = smoothstep(0.53, 0.70, cloud) * smoothstep(0.02, 0.2, way.z);
    color = mix(color, mix(vec3(0.76, 0.80, 0.89), vec3(1.0, 0.99, 0.96), lit), cover);
    color = behind_hills(color, way, 4.0, 0.15, vec3(0.58, 0.67, 0.81));
    color = behind_hills(color, way, 2.6, 0.07, vec3(0.52, 0.63, 0.70));
    pixel = vec4(color, 1.0);
}
#endif
