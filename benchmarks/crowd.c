/* One tick of guards.fsm, written by hand over one array for each variable. */
#include <math.h>
#include <stdint.h>

enum { IDLE, SEARCHING, ATTACKING, DYING };

void tick(int64_t count, double player_x, double player_y, uint8_t *restrict states, int32_t *restrict age,
          double *restrict x, double *restrict y, const double *restrict heading_x,
          const double *restrict heading_y, double *restrict life, double *restrict opacity) {
    for (int64_t i = 0; i < count; i++) {
        uint8_t state = states[i];
        double dx = player_x - x[i], dy = player_y - y[i];
        if (state == SEARCHING) {
            if (dx * dx + dy * dy < 2500.0) states[i] = state = ATTACKING;
            else if (life[i] <= 0.0) states[i] = state = DYING;
        } else if (state == ATTACKING) {
            if (dx * dx + dy * dy >= 2500.0) states[i] = state = SEARCHING;
        } else if (state == IDLE && age[i] >= 1) {
            states[i] = state = SEARCHING;
        }

        if (state == SEARCHING) {
            x[i] += 0.2 * heading_x[i];
            y[i] += 0.2 * heading_y[i];
            life[i] -= 1.0;
        } else if (state == ATTACKING) {
            double step = 0.2 / (sqrt(dx * dx + dy * dy) + 0.001);
            x[i] += dx * step;
            y[i] += dy * step;
            life[i] -= 1.0;
        } else if (state == DYING) {
            opacity[i] -= 0.001;
        } else {
            age[i] += 1;
        }
    }
}
