// Scenery, upright at one depth.
uniform float depth;

#ifdef VERTEX
in vec2 corner;
out vec2 place;

void main() {
    place = eye + ((corner * 0.5 + 0.5) * view - eye) * (1.0 + recess * depth);
    gl_Position = vec4(corner, depth - 0.5, 1.0);
}
#else
uniform sampler2D plane;
in vec2 place;

void main() {
    vec4 color = texel(plane, place);
    vec2 dark = hidden(place, depth);
    pixel = vec4(color.rgb * mix(vec3(1.0), SHADOW, max(dark.r, dark.g * 0.85)), color.a);
}
#endif
