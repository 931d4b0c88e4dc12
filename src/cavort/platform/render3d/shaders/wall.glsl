// Marks the middle of a near cube just before the sky and the ground, which are then not shaded behind it.
#ifdef VERTEX
uniform vec4 bounds;
in vec3 corner;

void main() {
    float margin = 2.0 * (distance(bounds.xyz, eye) + bounds.w) / focus;
    gl_Position = projected(bounds.xyz + corner * max(bounds.w - margin, 0.0));
    gl_Position.z = 0.9998 * gl_Position.w;
}
#else
void main() {
    pixel = vec4(0.0);
}
#endif
