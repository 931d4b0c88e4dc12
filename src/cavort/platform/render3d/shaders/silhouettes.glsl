// Blurs the outlines of the blocks into red, and those of the sprites into green.
#ifdef VERTEX
in vec2 corner;
out vec2 share;

void main() {
    share = corner * 0.5 + 0.5;
    gl_Position = vec4(corner, 0.0, 1.0);
}
#else
uniform sampler2D cast_of_sprites;
in vec2 share;

vec2 cover(vec2 aside) {
    vec2 place = area.xy + share * area.zw + aside;
    float blocks = textureLod(face, (place - area.xy) / area.zw, 0.0).a;
    return vec2(blocks, textureLod(cast_of_sprites, (place + vec2(0.0, -lip)) / view, 0.0).a);
}

void main() {
    pixel = vec4((cover(vec2(-1.0, -0.6)) + cover(vec2(1.0, 0.6))) / 2.0, 0.0, 1.0);
}
#endif
