// Red: grain. Green: broad patches. Blue: a value for each of 8 by 8 slabs.
#ifndef VERTEX
void main() {
    vec2 at = place * 0.5 + 0.5;
    float grain = 0.6 * billows(at * 16.0, 16.0) + 0.4 * noise(at * 256.0, 256.0);
    pixel = vec4(grain, billows(at * 8.0, 8.0), chance(floor(at * 8.0)), 1.0);
}
#endif
