#include <hitmark/motion/path.h>

#include <iostream>

int main() {
    hitmark::PathSpec spec;
    spec.solver = hitmark::Solver::Strict;
    spec.marks = {
        {.position = {0, 0, 0}, .velocity = hitmark::Vec3(1, 0, 0)},
        {.position = {4, 0, 0}, .speed = 3},
        {.position = {10, 0, 0}, .speed = 0},
    };
    const hitmark::SolvedPath path = hitmark::solvePath(spec);
    for (const hitmark::PathProblem& problem : path.problems) {
        std::cerr << "mark " << problem.mark << ": " << problem.cause << '\n';
    }
    for (const hitmark::AccelerationPoint& point : path.points) {
        std::cout << point.time << " s: x = " << point.p0.x << " m, at " << point.v0.x << " m/s\n";
    }
    return path.problems.empty() ? 0 : 1;
}
