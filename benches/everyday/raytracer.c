#include <math.h>
#include <stdbool.h>
#include <stdio.h>

enum { SHAPES = 13 };

typedef struct { double x, y, z; } Vec;
typedef struct { enum { SPHERE, GROUND } kind; Vec centre; double radius, height; } Shape;

static Vec plus(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y, a.z + b.z}; }
static Vec minus(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y, a.z - b.z}; }
static Vec scale(Vec a, double factor) { return (Vec){a.x * factor, a.y * factor, a.z * factor}; }
static double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static Vec unit(Vec a) { return scale(a, 1.0 / sqrt(dot(a, a))); }

/* How far along the ray the shape is; not positive if it is missed. */
static inline double hit(const Shape *shape, Vec origin, Vec direction) {
    if (shape->kind == GROUND) return direction.y >= 0.0 ? 0.0 : (shape->height - origin.y) / direction.y;
    Vec offset = minus(shape->centre, origin);
    double along = dot(offset, direction);
    double square = along * along - dot(offset, offset) + shape->radius * shape->radius;
    return square < 0.0 ? 0.0 : along - sqrt(square);
}

static Vec normal(const Shape *shape, Vec point) {
    return shape->kind == GROUND ? (Vec){0.0, 1.0, 0.0} : unit(minus(point, shape->centre));
}

static bool is_shaded(const Shape *scene, Vec point, Vec light) {
    for (long i = 0; i < SHAPES; i++)
        if (hit(&scene[i], point, light) > 0.0001) return true;
    return false;
}

static double trace(const Shape *scene, Vec origin, Vec direction, Vec light, long bounces) {
    const Shape *nearest = NULL;
    double distance = 1.0e9;
    for (long i = 0; i < SHAPES; i++) {
        double d = hit(&scene[i], origin, direction);
        if (d > 0.0001 && d < distance) {
            nearest = &scene[i];
            distance = d;
        }
    }
    if (!nearest) return 0.2;
    Vec point = plus(origin, scale(direction, distance)), outward = normal(nearest, point);
    double facing = dot(outward, light);
    double brightness = is_shaded(scene, point, light) || facing < 0.0 ? 0.0 : facing;
    if (bounces == 0) return brightness;
    Vec reflected = minus(direction, scale(outward, 2.0 * dot(direction, outward)));
    return 0.6 * brightness + 0.4 * trace(scene, point, reflected, light, bounces - 1);
}

int main(void) {
    long n, total = 0;
    if (scanf("%ld", &n) != 1) return 1;
    Shape scene[SHAPES] = {{.kind = GROUND, .height = -1.0}};
    for (long i = 1; i < SHAPES; i++)
        scene[i] = (Shape){SPHERE, {1.5 * (i % 4) - 2.25, 0.4 * (i % 3) - 0.3, 3.0 + 0.5 * i}, .radius = 0.7};
    Vec light = unit((Vec){1.0, 2.0, -1.0});
    for (long row = 0; row < n; row++)
        for (long column = 0; column < n; column++) {
            Vec direction = unit((Vec){(double)column / n - 0.5, 0.5 - (double)row / n, 1.0});
            total += (long)(255.0 * trace(scene, (Vec){0.0, 0.0, 0.0}, direction, light, 4));
        }
    printf("brightness %ld\n", total);
    return 0;
}
