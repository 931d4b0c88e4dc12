// What all passes of 2.5D share. Places are pixels from the view's top left, on the plane of the blocks'
// fronts. Depth runs from 0 there to 1 at their backs. Colours are premultiplied: blue, green and red.
uniform vec2 view, eye;
uniform vec4 area, level;
uniform float recess, lip;

#ifdef VERTEX
vec4 projected(vec2 place, float depth) {
    float range = 1.0 + recess * depth;
    return vec4((eye * range + place - eye) / view * 2.0 - range, (depth - 0.5) * range, range);
}
#else
uniform sampler2D face, shade;
out vec4 pixel;

// What is left of each colour in full shadow.
const vec3 SHADOW = vec3(0.74, 0.60, 0.57);

// Past its borders the level is mirrored.
vec2 inside(vec2 place) {
    return level.zw - abs(level.zw - level.xy - abs(place - level.xy));
}

vec4 texel(sampler2D picture, vec2 place) {
    return texelFetch(picture, ivec2(clamp(inside(place) - area.xy, vec2(0.0), area.zw - 1.0)), 0);
}

// How much the blocks, and then the sprites, hide the light, which comes from the upper left.
vec2 hidden(vec2 place, float depth) {
    vec2 source = inside(place - vec2(0.26, 0.2) * depth * recess * view.x * 0.6);
    return textureLod(shade, (source - area.xy) / area.zw, 0.0).rg;
}
#endif
